import gc

import numba
import pytest
from numba.core import types

from regicide_engine.kernel.compiler import OPTIONS, Pipeline
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import new
from regicide_engine.kernel.state import Board, MoveList

whole = numba.njit(pipeline_class=Pipeline, **OPTIONS)


@compiled
def less(number, by):
    return max(number - by, 0)


@compiled
def less_one(number):
    return less(by=1, number=number)


@compiled
def less_two(number):
    return less(less_one(number), 1)


def both(number):
    return 100 * less_one(number) + less_two(number)


@pytest.mark.parametrize("jit", [whole, numba.njit], ids=["entry point", "plain Numba"])
def test_parts_that_share_a_callee_work_as_in_python(jit):
    kernel = jit(both)
    assert [kernel(n) for n in (1, 9, 2.5)] == [0, 807, 150.5]


def test_an_entry_point_emits_no_part_that_it_has_inlined():
    kernel = whole(both)
    kernel(1)
    (result,) = kernel.overloads.values()
    names = [function.name for function in result.library.get_defined_functions()]
    assert names
    assert [name for name in names if "less" in name] == []


def test_a_failed_compile_names_the_part_and_leaves_numba_as_it_was():
    before = types.Function.get_call_type, types.Record.__repr__, gc.isenabled()
    with pytest.raises(numba.TypingError, match="less_one"):
        whole(both)(None)
    assert (types.Function.get_call_type, types.Record.__repr__, gc.isenabled()) == before


def moves_of_two_hands(board, first, second, out):
    """Calls a long function twice, so that LLVM keeps it apart."""
    list_moves(board, first, out)
    count = out.count
    list_moves(board, second, out)
    return count, out.count


def test_later_code_is_not_linked_to_a_part_that_llvm_has_tailored_to_an_entry_point():
    arguments = new(Board), 0b1110, 0b110, new(MoveList)
    first, later = (jit(moves_of_two_hands)(*arguments) for jit in (whole, numba.njit))
    assert first == later
    assert first[0] > first[1] > 0
