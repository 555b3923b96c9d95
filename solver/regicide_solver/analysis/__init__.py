"""Analysis of deals: the best solo medal with open cards, and how fair play fares.

`Analyst` loads the kernels on first use; the other names do not.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
