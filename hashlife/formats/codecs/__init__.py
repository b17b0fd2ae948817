"""The formats, one to a module. Their inner loops are in `core/codecs/`.

Each has `read`, which gives the `Contents` of one pattern's text. `guessing/_entries.py` chooses among them.
Those that are also written have `write` and `check`, and `_registry.py` lists them.
"""
