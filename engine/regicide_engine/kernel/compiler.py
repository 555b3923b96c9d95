"""A Numba pipeline that optimises and emits machine code once for each entry point.

Numba's own does both for every function, each time with all that the function calls.
"""

import functools
import gc
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from numba.core import codegen, compiler, registry, typed_passes, types, untyped_passes
from numba.extending import lower_builtin, type_callable

OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_UNUSED_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    typed_passes.NopythonRewrites,
)
"""They serve `with` blocks, closures and array expressions."""


class _Part(codegen.JITCodeLibrary):
    """An inner function's LLVM code, as it was written. It is never run by itself."""

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _ensure_finalized(self) -> None:
        pass


class _Whole(codegen.JITCodeLibrary):
    """An entry point. Its parts are private to it, so LLVM emits none that it has inlined."""

    _exported: frozenset[str] = frozenset()

    def _optimize_functions(self, module: Any) -> None:
        """Sees only the entry point's own code, before the parts are linked in."""
        self._exported |= {item.name for item in _definitions(module)}

    def _optimize_final_module(self) -> None:
        for item in _definitions(self._final_module):
            if item.name not in self._exported:
                item.linkage = "private"  # Other code would be linked to an "internal" one.
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _definitions(module: Any) -> list[Any]:
    items = *module.functions, *module.global_variables
    return [item for item in items if not item.is_declaration]


class Pipeline(compiler.Compiler):
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] not in _UNUSED_PASSES]
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        kind = _Part if self.state.flags.no_compile else _Whole
        self.state.library = kind(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        with _shortcuts() if kind is _Whole else nullcontext():
            return super().compile_extra(function)


@contextmanager
def _shortcuts() -> Iterator[None]:
    """Spares Numba work that it would repeat thousands of times. It holds its lock meanwhile."""
    resolve, describe, collects = (
        types.Function.get_call_type,
        types.Record.__repr__,
        gc.isenabled(),
    )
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
        if collects:
            gc.enable()


def register_part(function: Callable[..., Any]) -> None:
    """Lets compiled code call the function."""

    @functools.cache
    def build(*arguments: Any) -> Any:
        cpu, flags = registry.cpu_target, compiler.Flags()
        cpu.options.parse_as_flags(flags, {**OPTIONS, "nopython": True, "no_cpython_wrapper": True})
        flags.no_compile = True  # type: ignore[misc]
        contexts = cpu.typing_context, cpu.target_context
        return Pipeline(*contexts, None, arguments, None, flags, {}).compile_extra(function)

    @functools.wraps(function)
    def signature_for(*arguments: Any, **named: Any) -> Any:
        return build(*inspect.signature(function).bind(*arguments, **named).args).signature

    def call(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        part = build(*signature.args)
        target.add_linking_libs(dict.fromkeys([part.library, *part.library._linking_libraries]))
        return target.call_internal(builder, part.fndesc, signature, values)

    type_callable(function)(lambda _context: signature_for)
    lower_builtin(function, types.VarArg(types.Any))(call)
