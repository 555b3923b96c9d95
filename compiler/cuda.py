"""PTX for an NVIDIA GPU. Each entry point's first argument is the number of its thread."""

import llvmlite.binding as llvm
from llvmlite import ir

from compiler.targets import Target, optimised

_TARGET = Target("nvptx64-nvidia-cuda", "sm_80")
_REGISTERS = ("ctaid", "ntid", "tid")


def ptx(lowered: str) -> bytes:
    """Adds a kernel `NAME_threads` for each entry point, which takes how many threads there are."""
    module, launchers = llvm.parse_assembly(lowered), ir.Module()
    number, word = ir.FunctionType(ir.IntType(32), []), ir.IntType(64)
    reads = [ir.Function(launchers, number, f"llvm.nvvm.read.ptx.sreg.{r}.x") for r in _REGISTERS]
    for function in module.functions:
        if not function.is_declaration:
            function.add_function_attribute("alwaysinline")
        if function.name.startswith("regicide_"):
            takes = [word.as_pointer() if a.type.is_pointer else word for a in function.arguments]
            shape = ir.FunctionType(ir.VoidType(), takes)
            kernel = ir.Function(launchers, shape, f"{function.name}_threads")
            kernel.calling_convention = "ptx_kernel"
            builder = ir.IRBuilder(kernel.append_basic_block())
            block, size, place = (builder.zext(builder.call(read, []), word) for read in reads)
            thread = builder.add(builder.mul(block, size), place)
            with builder.if_then(builder.icmp_signed("<", thread, kernel.args[0])):
                builder.call(
                    ir.Function(launchers, shape, function.name), [thread, *kernel.args[1:]]
                )
            builder.ret_void()
    module.link_in(llvm.parse_assembly(str(launchers)))
    module, machine = optimised(str(module), _TARGET)
    return str(machine.emit_assembly(module)).encode()
