"""Networks that play as well as the shipped one, but do not all make its slips."""

import functools

import numpy as np

from regicide_engine.kernel.records import new
from regicide_solver.kernel.net.layers import Network
from regicide_solver.network.skills import judgement

_NETWORKS = 16
_SHAKE = 0.05
"""Of the spread of the first layer's weights."""


def varied_network(game: int) -> Network:
    """Successive games go round them."""
    return _shaken(game % _NETWORKS)


@functools.cache
def _shaken(seed: int) -> Network:
    network: Network = new(Network, judgement(1))
    first = network.first
    most = round(_SHAKE * first.std() * 3**0.5)
    first += np.random.RandomState(seed).randint(-most, most + 1, first.shape, np.int16)
    return network
