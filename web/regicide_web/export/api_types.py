"""The API's JSON form as TypeScript declarations, for `regicide.js` and for checking the page."""

import importlib
import pkgutil
from collections.abc import Iterator

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor, FileDescriptor

from regicide_api import v1

SCALARS = {
    FieldDescriptor.CPPTYPE_BOOL: "boolean",
    FieldDescriptor.CPPTYPE_STRING: "string",
    FieldDescriptor.CPPTYPE_INT64: "string",
    FieldDescriptor.CPPTYPE_UINT64: "string",
}
"""The other scalars are numbers."""


def field_type(field: FieldDescriptor) -> str:
    named = field.message_type or field.enum_type
    name = named.name if named else SCALARS.get(field.cpp_type, "number")
    return f"{name}[]" if field.is_repeated else name


def enum_lines(enum: EnumDescriptor) -> Iterator[str]:
    names = " | ".join(f'"{value.name}"' for value in enum.values)
    yield f"type {enum.name} = {names};"


def message_lines(message: Descriptor) -> Iterator[str]:
    """Every field is optional, since JSON leaves out those that are 0 or empty."""
    yield f"interface {message.name} {{"
    yield from (f"  {field.json_name}?: {field_type(field)};" for field in message.fields)
    yield "}"


def file_lines(file: FileDescriptor) -> Iterator[str]:
    for enum in file.enum_types_by_name.values():
        yield from enum_lines(enum)
    for message in file.message_types_by_name.values():
        yield from message_lines(message)
    for service in file.services_by_name.values():
        for method in service.methods:
            table = "Streams" if method.server_streaming else "Calls"
            types = f"request: {method.input_type.name}; response: {method.output_type.name}"
            yield f'interface {table} {{ "{service.name}/{method.name}": {{ {types} }} }}'


def declarations() -> str:
    names = [each.name for each in pkgutil.iter_modules(v1.__path__) if each.name.endswith("_pb2")]
    stubs = [importlib.import_module(f"{v1.__name__}.{name}") for name in names]
    body = "".join(f"  {line}\n" for stub in stubs for line in file_lines(stub.DESCRIPTOR))
    return f"declare namespace Api {{\n{body}}}\n"
