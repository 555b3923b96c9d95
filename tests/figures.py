"""Looking at what a plot shows."""

from contextlib import contextmanager
from unittest import mock

from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread


@contextmanager
def saved_figures():
    """A list that is filled, when the block ends, with the figures that it saved."""
    figures = []
    with mock.patch.object(Figure, "savefig", autospec=True, side_effect=Figure.savefig) as save:
        yield figures
    figures.extend(call.args[0] for call in save.call_args_list)


def share_in_colour(png, colour):
    """The share of the picture's pixels that have this colour."""
    return (abs(imread(png)[..., :3] - to_rgb(colour)).max(axis=-1) < 0.01).mean()
