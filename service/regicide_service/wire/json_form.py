"""Messages in protobuf's JSON form.

Protobuf's own parser reads the values. The walk over the fields is here, so that an error gives
the field's path and the fix in one short line.
"""

import functools
import json
import re
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from google.protobuf import json_format
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from regicide_engine import InputError
from regicide_engine.errors import quoted
from regicide_engine.position.notation import MISTAKEN_FIELDS

_LONGEST_NUMBER = 30
_EXACT_FLOATS = 2**53
"""From here up, a float cannot hold every whole number."""
_JSON_SIGN = re.compile(r'\A\s*(?:\{|\[\s*(?:[\[\]{"0-9]|\Z))|^[^#\n]*\{\s*"', re.MULTILINE)
"""An opening brace or list, or an object's first key outside the comments of plain text."""
_EXPECTED = {
    FieldDescriptor.TYPE_BOOL: "true or false",
    FieldDescriptor.TYPE_DOUBLE: "a number",
    FieldDescriptor.TYPE_INT32: "a whole number that fits in 32 bits",
    FieldDescriptor.TYPE_UINT64: f"a whole number from 0 to {2**64 - 1}",
    FieldDescriptor.TYPE_STRING: "text in quotes",
}
_PLAIN_TYPES = {
    FieldDescriptor.TYPE_BOOL: bool,
    FieldDescriptor.TYPE_ENUM: str,
    FieldDescriptor.TYPE_INT32: int,
    FieldDescriptor.TYPE_STRING: str,
}


def is_json(text: str) -> bool:
    """Whether the text is meant as JSON, valid or not."""
    return bool(_JSON_SIGN.search(text))


def dump(message: Message, *, with_zeros: bool = True) -> str:
    """With the `.proto` field names, and by default with zeros and `false` spelt out."""
    return json_format.MessageToJson(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=with_zeros
    )


def compact(message: Message) -> str:
    """As the HTTP API sends it: on one line, in lowerCamelCase and without zeros."""
    return json_format.MessageToJson(message, indent=None)


def parse(message: Message, text: str) -> Message:
    """Fills `message` and returns it. No text at all is an empty object."""
    fill(message, load(text or "{}"))
    return message


def load(text: str) -> Any:
    try:
        return json.loads(
            text, object_pairs_hook=_without_repeats, parse_int=_bounded_int, parse_float=_exact
        )
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        found = text[error.pos :].partition("\n")[0]
        reason = error.msg.removesuffix(" at")
        raise InputError(where, f"not valid JSON: {reason} at {quoted(found)}") from None
    except RecursionError:
        raise InputError("", "the JSON is nested too deeply") from None


def fill(message: Message, value: object, path: str = "") -> None:
    """Set the fields of `message` from a loaded JSON object, whose own path is `path`."""
    if isinstance(value, str) and message.DESCRIPTOR.name == "Move":
        value = {"text": value}
    if not isinstance(value, dict):
        raise InputError(path, f"expected an object in braces, not {_described(value)}")
    message.SetInParent()
    seen = set()
    for key, item in value.items():
        field = _field_named(message, key, path)
        field_path = f"{path}.{field.name}" if path else field.name
        if field.name in seen:  # Once in each of its two spellings.
            raise InputError(field_path, "is given twice")
        seen.add(field.name)
        if item is not None:
            _fill_field(message, field, item, field_path)


def _fill_field(message: Message, field: FieldDescriptor, value: Any, path: str) -> None:
    if field.is_repeated and not isinstance(value, list):
        raise InputError(path, f"expected a list in brackets, not {_described(value)}")
    if field.message_type is None:
        if _set_plainly(message, field, value):
            return
        for item in value if field.is_repeated else [value]:
            if not _accepts(type(message)(), field, item):
                raise InputError(path, f"expected {_expected(field)}, not {_described(item)}")
        json_format.ParseDict({field.name: value}, message)
    elif field.is_repeated:
        for index, item in enumerate(value):
            fill(getattr(message, field.name).add(), item, f"{path}[{index}]")
    else:
        fill(getattr(message, field.name), value, path)


def _set_plainly(message: Message, field: FieldDescriptor, value: Any) -> bool:
    """Nearly every value needs no parser, which is slow in a browser. False if this one does."""
    try:
        if field.is_repeated:
            if field.type != field.TYPE_STRING or set(map(type, value)) != {str}:
                return False
            getattr(message, field.name).extend(value)
        elif type(value) is not _PLAIN_TYPES.get(field.type):
            return False
        else:
            enum = field.enum_type
            setattr(message, field.name, _numbers_by_name(enum)[str(value)] if enum else value)
    except (KeyError, ValueError):  # No such name, a number out of range, or no Unicode.
        return False
    return True


def _accepts(scratch: Message, field: FieldDescriptor, item: object) -> bool:
    if field.enum_type is not None:  # Protobuf would round 1.5, and wrap 2**32 + 1, to a value.
        return any(str(item) in (value.name, str(value.number)) for value in field.enum_type.values)
    try:
        json_format.ParseDict({field.name: [item] if field.is_repeated else item}, scratch)
    except (json_format.ParseError, OverflowError):
        return False
    if field.type == field.TYPE_UINT64 and (read := getattr(scratch, field.name)) >= _EXACT_FLOATS:
        return not isinstance(item, float) and Decimal(str(item)) == read  # It may have rounded.
    return True


def _field_named(message: Message, key: str, path: str) -> FieldDescriptor:
    if field := _by_either_name(message.DESCRIPTOR).get(key):
        return field
    by_name = [field.name for field in message.DESCRIPTOR.fields]
    close = get_close_matches(key[:40].lower(), by_name, n=1)
    advice = f"did you mean {close[0]}?" if close else f"the fields are {', '.join(by_name)}"
    if "enemy" in by_name:
        advice = MISTAKEN_FIELDS.get(key, advice)
    raise InputError(path, f"unknown field {quoted(key)}; {advice}")


@functools.cache
def _by_either_name(descriptor: Any) -> dict[str, FieldDescriptor]:
    return {name: field for field in descriptor.fields for name in (field.name, field.json_name)}


@functools.cache
def _numbers_by_name(enum: Any) -> dict[str, int]:
    return {value.name: value.number for value in enum.values}


def _expected(field: FieldDescriptor) -> str:
    if field.enum_type is None:
        return _EXPECTED[field.type]
    return "one of " + ", ".join(value.name for value in field.enum_type.values if value.number)


def _described(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return json.dumps(value) if value is None or isinstance(value, bool) else quoted(value)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise InputError("", f"the field {quoted(key)} is given twice")
        fields[key] = value
    return fields


def _bounded_int(digits: str) -> int:
    """Python refuses to read thousands of digits, and the first few are already out of range."""
    return int(digits[:_LONGEST_NUMBER])


def _exact(text: str) -> float:
    """A large whole number keeps its digits, however it is written."""
    if not _EXACT_FLOATS <= (number := float(text)) < 10**_LONGEST_NUMBER:
        return number
    whole = int(Decimal(text))
    return whole if whole == Decimal(text) else number
