"""The helper package of Halving, a tutorial on the mathematics of guessing games. docs/api.md describes each name.

__init__.pyi lists the names. Each loads on first use, so the mathematics needs neither file readers nor matplotlib.
"""

import lazy_loader

__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if name not in ("history", "plots", "replies", "wordle")]
