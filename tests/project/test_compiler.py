"""The compiler, on a small module. `.ci/run` checks the real libraries."""

import ctypes
import math
import os
import random
import subprocess
import sys

import pytest

from regicide_engine.kernel import library, native
from regicide_engine.kernel.records import new, table
from tests import ROOT
from tests.project import sample_kernel


def compiler(*arguments, cwd=ROOT, **variables):
    variables = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    command = [sys.executable, "-m", "compiler", *arguments]
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / library.library_name()
    result = compiler("--module", sample_kernel.__name__, path)
    assert result.returncode == 0, result.stderr
    return path


@pytest.fixture
def kernel(built, monkeypatch):
    monkeypatch.setattr(native, "library", lambda _: ctypes.CDLL(str(built)))
    return sample_kernel


def test_records_arrays_and_tables_cross_the_boundary(kernel):
    tally = new(kernel.Tally)
    assert kernel.tally_up(table(int, [3, 1, 3, 2]), 0.5, tally) is True
    assert (tally.is_used, tally.total, list(tally.counts)) == (True, 11.5, [0, 1, 1, 2])
    assert kernel.tally_up(table(int, []), 0.5, tally) is False


def test_an_unsigned_number_keeps_its_top_bit(kernel):
    assert kernel.turned_over(1) == 2**64 - 2


def test_a_record_of_another_kind_is_refused(kernel):
    with pytest.raises(ctypes.ArgumentError):
        kernel.tally_up(table(int, [1]), 0.5, table(int, [0]))


def test_the_exponential_and_the_logarithm_are_those_of_python(kernel):
    rng = random.Random(0)
    for power in (rng.uniform(-50, 50) for _ in range(500)):
        assert kernel.exponential(power) == pytest.approx(math.exp(power), rel=1e-11)
        assert kernel.logarithm(math.exp(power)) == pytest.approx(power, abs=1e-11)


def test_another_folder_and_processor_build_the_same_bytes(built, tmp_path):
    elsewhere = {"cwd": tmp_path, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    compiler("--module", sample_kernel.__name__, "again", **elsewhere)
    assert (tmp_path / "again").read_bytes() == built.read_bytes()


def test_an_unknown_library_is_refused_with_the_known_ones():
    result = compiler("amiga.library")
    assert result.returncode == 2
    assert "no library is called amiga.library; choose from linux-x86-64-v2.so" in result.stderr
