"""Pattern files: RLE and macrocell, plain or gzipped."""

from hashlife.formats._api import dumps, load, loads, save

__all__ = ["dumps", "load", "loads", "save"]
