"""The platforms, and how the lowered module becomes a library for each."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite.binding as llvm
from llvmlite import ir

from compiler.vectors import ARM_PAIR_ADD, PAIR_SUMS, WASM_DOT, WIDE_REGISTERS, define_pair_sums

_X86_LEVEL = "x86_level"
_EXPORTED = "regicide_", _X86_LEVEL
_LINUX, _WINDOWS = "x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu"
_WASM_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+mutable-globals,+sign-ext"


class Target(NamedTuple):
    """What LLVM is told."""

    triple: str
    cpu: str
    features: str = ""
    pair_sums: str | None = None
    """An instruction that LLVM does not find by itself."""


TARGETS = {
    **{f"linux-x86-64-v{n}.so": Target(_LINUX, f"x86-64-v{n}") for n in (2, 3, 4)},
    **{f"windows-x86-64-v{n}.dll": Target(_WINDOWS, f"x86-64-v{n}") for n in (2, 3, 4)},
    "linux-arm64.so": Target("aarch64-unknown-linux-gnu", "generic", pair_sums=ARM_PAIR_ADD),
    "macos-arm64.dylib": Target("arm64-apple-macos12", "apple-m1", pair_sums=ARM_PAIR_ADD),
    "webassembly.wasm": Target("wasm32-unknown-emscripten", "generic", _WASM_FEATURES, WASM_DOT),
}
"""By the library's file name, which `kernel/library.py` must know too."""


def optimised(lowered: str, target: Target) -> tuple[Any, Any]:
    """The module for a target, and the machine that emits it."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.initialize_native_asmparser()
    machine = llvm.Target.from_triple(target.triple).create_target_machine(
        target.cpu, target.features, opt=3, reloc="pic", codemodel="small"
    )
    module = llvm.parse_assembly(lowered)
    module.link_in(llvm.parse_assembly(_own_functions(module, target)))
    module.triple, module.data_layout = target.triple, str(machine.target_data)
    for place, item in enumerate([*module.functions, *module.global_variables]):
        if not item.is_declaration and not item.name.startswith(_EXPORTED):
            item.linkage, item.name = "private", f"part{place}"  # Numba's names hold a counter.
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return module, machine


def _own_functions(module: Any, target: Target) -> str:
    own = ir.Module()
    for name in sorted(each.name for each in module.functions if each.name.startswith(PAIR_SUMS)):
        define_pair_sums(own, int(name.removeprefix(PAIR_SUMS)), target.pair_sums)
    wide = ir.Function(own, ir.FunctionType(ir.IntType(1), []), WIDE_REGISTERS)
    ir.IRBuilder(wide.append_basic_block()).ret(ir.IntType(1)(int(target.cpu == "x86-64-v4")))
    asks_level = target.cpu == "x86-64-v2"
    return str(own) + "\n" + Path(__file__).with_name("x86_level.ll").read_text() * asks_level


def build(lowered: str, name: str) -> bytes:
    """The library with this file name."""
    module, machine = optimised(lowered, TARGETS[name])
    exports = sorted(each.name for each in module.functions if each.name.startswith(_EXPORTED))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.o").write_bytes(machine.emit_object(module))
        link = [sys.executable, "-m", "ziglang", *_linking(name, exports), "kernels.o"]
        undated = os.environ | {"SOURCE_DATE_EPOCH": "0"}  # A DLL holds the time of its linking.
        subprocess.run(link, cwd=folder, env=undated, check=True)
        return Path(folder, name).read_bytes()


def _linking(name: str, exports: Sequence[str]) -> list[str]:
    """Each library takes only `memcpy` and its like from the system."""
    match Path(name).suffix:
        case ".so":
            return ["ld.lld", "-shared", "--strip-all", "-z", "noexecstack", "-o", name]
        case ".wasm":  # An Emscripten side module, which Pyodide loads as any shared library.
            side_module = ["-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic"]
            exported = [f"--export={each}" for each in exports]
            return ["wasm-ld", *side_module, "--strip-all", *exported, "-o", name]
        case ".dylib":
            return ["cc", "-target", "aarch64-macos.12.0", "-shared", "-s", "-o", name]
    return ["cc", "-target", "x86_64-windows-gnu", "-shared", "-s", "-o", name]
