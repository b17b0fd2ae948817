"""The tools for constructing patterns: `gliders`, `salvo`, `rewind` and `substitute`."""
