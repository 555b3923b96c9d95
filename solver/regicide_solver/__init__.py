"""Move advice and discard plans for Regicide.

Each name loads its module on first use, so that `Limit` does not load the search.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
