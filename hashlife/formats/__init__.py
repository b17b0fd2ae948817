"""Pattern files: RLE, macrocell, plaintext, Life 1.05 and 1.06, MCell and apgcode, plain or gzipped."""

# Import nothing here. Python locks a module before its package, so a thread that began with one of the
# modules and a thread that began with the package would each need the other's lock, and one would fail.
