"""The wording of the checks of single values."""

import pytest

from regicide_engine import Card, InputError
from regicide_engine.checks import checked_number, checked_type
from regicide_solver import Objective


@pytest.mark.parametrize(("kind", "name"), [(Objective, "an Objective"), (Card, "a Card")])
def test_a_type_has_the_right_article(kind, name):
    with pytest.raises(InputError, match=f"^field: must be {name}, not None$"):
        checked_type(None, "field", kind)


@pytest.mark.parametrize(
    ("value", "most", "bounds"),
    [
        (0, 1, "1"),
        (0, 4, "from 1 to 4"),
        (0, 2**32 - 1, "at least 1"),
        (2**32, 2**32 - 1, "at most 4294967295"),
    ],
)
def test_an_integer_types_limit_is_named_only_when_it_is_passed(value, most, bounds):
    with pytest.raises(InputError, match=f"^field: must be {bounds}, not {value}$"):
        checked_number(value, "field", 1, most)
