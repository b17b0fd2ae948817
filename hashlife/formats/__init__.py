"""Pattern files: RLE, macrocell, plaintext, Life 1.05 and 1.06, MCell and apgcode, plain or gzipped."""

from hashlife.formats._api import dumps, load, loads, save
from hashlife.formats._files import bundled_names

__all__ = ["bundled_names", "dumps", "load", "loads", "save"]
