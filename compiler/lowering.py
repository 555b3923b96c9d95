"""From the kernels' Python to one module of unoptimised LLVM code, by Numba's type inference.

Numba would optimise and emit machine code for every function. Here it only lowers them, so the same
module serves every target. This rests on Numba's internals, hence its exact pin.
"""

import ctypes
import functools
import gc
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba.core import codegen, compiler, registry, typed_passes, types, untyped_passes
from numba.extending import intrinsic, lower_builtin, type_callable

from compiler import scalars, vectors
from regicide_engine.kernel.library import symbol_of
from regicide_engine.kernel.native import COMPILED, ENTRY_POINTS, Intrinsic, signature_of

Function = Callable[..., Any]

_CPU = registry.cpu_target
_OPTIONS = {"_nrt": False, "error_model": "numpy", "nopython": True}
_UNUSED_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    typed_passes.NopythonRewrites,
)
"""They serve `with` blocks, closures and array expressions."""
_WORD = ir.IntType(64)


def lower(entry_points: Sequence[Function]) -> str:
    """The module's text. Each entry point is a C function, as `kernel/native.py` calls it."""
    _introduce_kernels()
    module, parts = llvm.parse_assembly(""), dict[Any, None]()
    with _shortcuts():
        for entry in entry_points:
            part = _lowered(entry, *map(_numba_type, signature_of(entry)[0]))
            module.link_in(llvm.parse_assembly(_wrapper(entry, part)))
            parts |= dict.fromkeys([part.library, *part.library._linking_libraries])
    for library in parts:
        module.link_in(library._final_module, preserve=True)
    # Every target has an instruction for these, but not every one has a C library.
    return str(module).replace("@sqrt(", "@llvm.sqrt.f64(").replace("@sqrtf(", "@llvm.sqrt.f32(")


class _Part(codegen.JITCodeLibrary):
    """A function's LLVM code, as it was written. It is never run by itself."""

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _ensure_finalized(self) -> None:
        pass


class _Pipeline(compiler.Compiler):
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] not in _UNUSED_PASSES]
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Part(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


@functools.cache
def _lowered(function: Function, *arguments: Any) -> Any:
    flags = compiler.Flags()
    _CPU.options.parse_as_flags(flags, _OPTIONS)
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True  # type: ignore[misc]
    pipeline = _Pipeline(_CPU.typing_context, _CPU.target_context, None, arguments, None, flags, {})
    return pipeline.compile_extra(inspect.unwrap(function))


def _introduce_kernels() -> None:
    """Lets Numba see through the functions, intrinsics and tables that the kernels name."""
    functions = dict.fromkeys([*COMPILED, *ENTRY_POINTS])
    definitions = vars(scalars) | vars(vectors)
    operation = functools.cache(lambda name: intrinsic(definitions[name]))
    for function in functions:
        _register(function)
        names = vars(sys.modules[function.__module__])
        for name, value in names.items():
            if isinstance(value, Intrinsic):
                names[name] = operation(value.name)
            elif isinstance(value, ctypes.Array):
                names[name] = np.array(value)


def _register(function: Function) -> None:
    @functools.wraps(function)
    def signature_for(*arguments: Any, **named: Any) -> Any:
        given = inspect.signature(function).bind(*arguments, **named).args
        return _lowered(function, *given).signature

    def call(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        part = _lowered(function, *signature.args)
        target.add_linking_libs(dict.fromkeys([part.library, *part.library._linking_libraries]))
        return target.call_internal(builder, part.fndesc, signature, values)

    type_callable(function)(lambda _context: signature_for)
    lower_builtin(function, types.VarArg(types.Any))(call)


def _numba_type(kind: Any) -> Any:
    if issubclass(kind, ctypes.Array):
        return types.Array(_numba_type(kind._type_), 1, "C")
    return numba.from_dtype(_dtype(kind))


@functools.cache
def _dtype(kind: Any) -> Any:
    if issubclass(kind, ctypes.Array):
        element = _dtype(kind._type_)
        return np.dtype((element.base, (kind._length_, *element.shape)))
    if not issubclass(kind, ctypes.Structure):
        return np.dtype(kind)
    names, fields = zip(*kind._fields_, strict=True)
    offsets, size = [getattr(kind, name).offset for name in names], ctypes.sizeof(kind)
    spec = {"names": names, "formats": [*map(_dtype, fields)], "offsets": offsets, "itemsize": size}
    return np.dtype(spec, align=True)  # type: ignore[call-overload]


def _wrapper(entry: Function, part: Any) -> str:
    context, kinds = _CPU.target_context.subtarget(enable_nrt=False), part.signature.args
    found, returns = part.signature.return_type, signature_of(entry)[1]
    given = types.none if returns is None else _numba_type(returns)
    arrays = [kind for kind in kinds if isinstance(kind, types.Array)]
    takes = [context.get_data_type(kind) for kind in kinds]
    takes = [
        ir.IntType(8).as_pointer() if isinstance(kind, types.Array | types.Record) else taken
        for kind, taken in zip(kinds, takes, strict=True)
    ]
    gives = ir.VoidType() if returns is None else context.get_data_type(given)
    module = context.create_module(symbol_of(entry))
    shape = ir.FunctionType(gives, takes + [_WORD] * len(arrays))
    function = ir.Function(module, shape, symbol_of(entry))
    builder, lengths = (
        ir.IRBuilder(function.append_basic_block()),
        iter(function.args[len(kinds) :]),
    )
    values = [
        _argument(context, builder, kind, value, lengths)
        for kind, value in zip(kinds, function.args, strict=False)
    ]
    callee = context.declare_function(module, part.fndesc)
    _, result = context.call_conv.call_function(builder, callee, found, kinds, values)
    if returns is None:
        builder.ret_void()
    else:
        result = context.cast(builder, result, found, given)
        builder.ret(context.get_value_as_data(builder, given, result))
    return str(module)


def _argument(context: Any, builder: Any, kind: Any, value: Any, lengths: Iterator[Any]) -> Any:
    if isinstance(kind, types.Record):
        return builder.bitcast(value, context.get_value_type(kind))
    if not isinstance(kind, types.Array):
        return context.data_model_manager[kind].from_data(builder, value)
    array = context.make_array(kind)(context, builder)
    size = _WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    data = builder.bitcast(value, array.data.type)
    shape = [next(lengths)]
    context.populate_array(
        array, data=data, shape=shape, strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()


@contextmanager
def _shortcuts() -> Iterator[None]:
    """Spares Numba work that it would repeat thousands of times."""
    resolve, describe = types.Function.get_call_type, types.Record.__repr__
    signatures: dict[Any, Any] = {}

    def resolve_once(function: Any, context: Any, arguments: Any, named: Any) -> Any:
        if (key := (function, *arguments, *dict(named).items())) not in signatures:
            signatures[key] = resolve(function, context, arguments, named)
        return signatures[key]

    types.Function.get_call_type, types.Record.__repr__ = resolve_once, functools.cache(describe)
    gc.disable()
    try:
        yield
    finally:
        types.Function.get_call_type, types.Record.__repr__ = resolve, describe
        gc.enable()
