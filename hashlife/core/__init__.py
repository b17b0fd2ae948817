"""The compiled part: private, and free to change between releases.

Each `.py` with a `.pxd` twin is Python source compiled by Cython; the twin holds its C signatures.
`store/arena.pxd` defines the data, and `recursion/recursion.py` explains the algorithm.
"""

from importlib.machinery import EXTENSION_SUFFIXES
from os.path import exists

__all__: list[str] = []

Cell = tuple[int, int, int]  # x, y, state
Pair = tuple[int, int]  # x, y

# Left alone, Python would interpret the sources and fail with an AttributeError about `__spec__`.
if not any(exists(f"{__path__[0]}/store/store{suffix}") for suffix in EXTENSION_SUFFIXES):  # noqa: PTH110
    raise ImportError("hashlife's core is not compiled: run `make build` or `pip install -e .` in its clone")
