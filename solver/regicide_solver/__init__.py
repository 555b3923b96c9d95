"""Move advice and discard plans for Regicide.

Each name loads its module on first use, so that `Limit` costs no import of Numba or OR-Tools.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
