"""The inner loops that read and write RLE and macrocell."""
