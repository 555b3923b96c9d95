"""What a program can depend on, as plain data: the API, the flags and the Python names."""

import argparse
import dataclasses
import inspect
from enum import Enum
from importlib import import_module

from regicide_cli.main import build_parser

PACKAGES = (
    "regicide_engine",
    "regicide_solver",
    "regicide_solver.analysis",
    "regicide_solver.review",
)
SPECIAL_METHODS = ("__str__", "__enter__", "__exit__", "__iter__", "__len__", "__call__")


def api_facts(file):
    """One line for each promise of a `FileDescriptorProto`."""
    yield from _type_facts(file.package, file.message_type, file.enum_type)
    for service in file.service:
        for method in service.method:
            yield (
                f"rpc {file.package}.{service.name}.{method.name} "
                f"{method.input_type} stream={method.client_streaming} "
                f"{method.output_type} stream={method.server_streaming}"
            )


def _type_facts(scope, messages, enums):
    for enum in enums:
        yield from (f"enum {scope}.{enum.name} {v.name}={v.number}" for v in enum.value)
    for message in messages:
        name = f"{scope}.{message.name}"
        yield f"message {name}"
        for field in message.field:
            oneof = (
                message.oneof_decl[field.oneof_index].name if field.HasField("oneof_index") else ""
            )
            yield (
                f"field {name}.{field.name}={field.number} type={field.type}{field.type_name} "
                f"label={field.label} optional={field.proto3_optional} oneof={oneof}"
            )
        yield from _type_facts(name, message.nested_type, message.enum_type)


def flags():
    """Each command's flags by name. A positional argument is named by its place."""
    parser = build_parser()
    (commands,) = (a for a in parser._actions if isinstance(a, argparse._SubParsersAction))
    return {
        name: _flags_of(each) for name, each in {"regicide": parser, **commands.choices}.items()
    }


def _flags_of(parser):
    positional = [action for action in parser._actions if not action.option_strings]
    return {
        name: {
            "arity": action.nargs,
            "required": action.required,
            "choices": None if action.choices is None else list(action.choices),
        }
        for action in parser._actions
        for name in action.option_strings or [f"argument {positional.index(action) + 1}"]
    }


def python_names():
    """Each public name, and each public member of those that are classes."""
    found = {}
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            found |= _described(f"{package.__name__}.{name}", getattr(package, name))
    return found


def _described(name, value):
    if not inspect.isclass(value):
        return {name: _member(value)}
    bases = [b.__name__ for b in value.__mro__[1:] if _is_public(b)]
    found = {name: {"bases": bases}}
    if issubclass(value, Enum):
        found |= {f"{name}.{key}": {"value": m.value} for key, m in value.__members__.items()}
    elif inspect.isfunction(value.__init__) or inspect.isfunction(value.__new__):
        found[name]["parameters"] = _parameters(value)
    own = [base for base in value.__mro__ if base.__module__.startswith("regicide_")]
    members = {key for base in own for key in vars(base)}
    if dataclasses.is_dataclass(value):
        members |= {field.name for field in dataclasses.fields(value)}
    for key in sorted(members):
        if not key.startswith("_") or key in SPECIAL_METHODS:
            found.setdefault(f"{name}.{key}", _member(getattr(value, key, None)))
    return found


def _is_public(base):
    package = import_module(base.__module__.partition(".")[0])
    return base.__module__ == "builtins" or base.__name__ in package.__all__


def _member(value):
    """A field and a property read alike, so only what is called has more to say."""
    is_called = inspect.isfunction(value) or inspect.ismethod(value)
    return {"parameters": _parameters(value)} if is_called else {}


def _parameters(function):
    return [
        [parameter.name, parameter.kind.name, _default(parameter.default)]
        for parameter in inspect.signature(function).parameters.values()
    ]


def _default(value):
    if value is inspect.Parameter.empty:
        return None
    if dataclasses.is_dataclass(value) and value == type(value)():
        return f"{type(value).__name__}()"  # Its own fields are pinned, and it may gain more.
    return repr(value)
