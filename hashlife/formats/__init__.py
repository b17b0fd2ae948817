"""Pattern files: RLE, macrocell, plaintext, Life 1.05 and 1.06, MCell and apgcode, plain or gzipped.

`_reading.py` leads a file through the folders. `scanning/` turns its bytes into text, `guessing/` finds each
pattern in that and tells its format, and a reader in `codecs/` or `apgcodes/` makes its tree with the help of
`assembling/`. `_registry.py` chooses the format for writing.
"""

# Import nothing here. Python locks a module before its package, so a thread that began with one of the
# modules and a thread that began with the package would each need the other's lock, and one would fail.
