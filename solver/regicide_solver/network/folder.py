"""Which file of a folder of weights serves a table."""

from pathlib import Path

from regicide_engine.errors import WeightsError

SHIPPED = Path(__file__).parent.parent / "weights"
_ANY_PARTNERS = "partners.npz"
_LEVELS_PREFIX, _MODELS_PREFIX = "levels-", "models-"


def file_name(players: int) -> str:
    """The name of the weights that are for just this table size."""
    return "solo.npz" if players == 1 else f"{players}-players.npz"


def models_path(players: int) -> Path:
    """The small shipped network by which model players judge, and deals are graded."""
    return SHIPPED / (_MODELS_PREFIX + (file_name(1) if players == 1 else _ANY_PARTNERS))


def weights_path(players: int, folder: Path | str | None = None, *, levels: bool = False) -> Path:
    """The table size's own file or, failing that, the one for every table with partners."""
    if folder and Path(folder).is_file():
        raise WeightsError(str(folder), "is a file; name the folder that holds it")
    prefix = _LEVELS_PREFIX * levels
    own = Path(folder or SHIPPED, prefix + file_name(players))
    shared = own.with_name(prefix + _ANY_PARTNERS)
    return shared if players > 1 and not own.exists() and shared.exists() else own
