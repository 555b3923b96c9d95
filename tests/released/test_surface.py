"""The first release's API, flags and Python names: additions pass, and changes fail."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

from tests.released import surface

HERE = Path(__file__).parent
PROTOS = sorted((HERE / "proto").rglob("*.proto"))
FLAGS = json.loads((HERE / "flags.json").read_text())
NAMES = json.loads((HERE / "names.json").read_text())
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.mark.parametrize("proto", PROTOS, ids=lambda path: path.name)
def test_the_stubs_keep_every_message_field_enum_and_method(proto, tmp_path):
    out = tmp_path / "descriptors"
    protoc = [sys.executable, "-m", "grpc_tools.protoc"]  # It cannot share a process with OR-Tools.
    subprocess.run([*protoc, f"-I{HERE / 'proto'}", f"-o{out}", proto], check=True)
    (released,) = FileDescriptorSet.FromString(out.read_bytes()).file
    stubs = import_module(f"regicide_api.v1.{proto.stem}_pb2")
    current = FileDescriptorProto.FromString(stubs.DESCRIPTOR.serialized_pb)
    promised = set(surface.api_facts(released))
    assert promised
    assert promised - set(surface.api_facts(current)) == set()


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command):
    current = surface.flags()[command]
    for name, then in FLAGS[command].items():
        now = current[name]
        assert now["arity"] == then["arity"], name
        if now["choices"] is not None:
            assert then["choices"] is not None, name
            assert set(then["choices"]) <= set(now["choices"]), name
    required = {name for name, flag in FLAGS[command].items() if flag["required"]}
    assert {name for name, flag in current.items() if flag["required"]} <= required


def test_the_python_names_keep_their_members_and_signatures():
    current = surface.python_names()
    assert NAMES.keys() - current.keys() == set()
    for name, then in NAMES.items():
        now = current[name]
        assert now.get("value") == then.get("value"), name
        assert set(then.get("bases", ())) <= set(now.get("bases", ())), name
        if "parameters" in then:
            assert broken_calls(then["parameters"], now["parameters"]) == [], name
        elif "bases" not in then:
            assert "parameters" not in now, name


def broken_calls(then, now):
    """The parameters that are gone, moved, changed, or newly required."""
    places = [parameter for parameter in then if parameter[1] in POSITIONAL]
    moved = [old for place, old in enumerate(places) if now[place : place + 1] != [old]]
    changed = [old for old in then if old not in now]
    required = [new for new in now if new not in then and new[2] is None and "VAR" not in new[1]]
    return [name for name, _, _ in moved + changed + required]


HAND, TOP = ["hand", "POSITIONAL_OR_KEYWORD", None], ["top", "KEYWORD_ONLY", "3"]


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ([HAND, ["level", "KEYWORD_ONLY", "None"], TOP], []),
        ([HAND], ["top"]),
        ([HAND, ["top", "KEYWORD_ONLY", "5"]], ["top"]),
        ([["level", "POSITIONAL_OR_KEYWORD", "0"], HAND, TOP], ["hand"]),
        ([HAND, TOP, ["level", "KEYWORD_ONLY", None]], ["level"]),
    ],
)
def test_only_an_optional_addition_keeps_a_signature(now, broken):
    assert broken_calls([HAND, TOP], now) == broken
