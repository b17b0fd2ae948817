"""Pattern files: RLE, macrocell, plaintext, Life 1.05 and 1.06, MCell and apgcode, plain or gzipped."""

from hashlife.formats._api import dumps, load, loads, save

__all__ = ["dumps", "load", "loads", "save"]
