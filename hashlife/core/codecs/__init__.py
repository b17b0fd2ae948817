"""The inner loops that read and write RLE and macrocell, and that write apgcodes."""
