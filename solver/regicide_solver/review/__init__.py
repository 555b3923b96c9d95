"""Goes over a recorded game: what each move gave up, and how much of the result was luck.

Each name loads its module on first use, so that reading findings does not load the search.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
