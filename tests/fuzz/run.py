"""Fuzz one parser with atheris: `run.py pattern|rule|rule_file|count [libFuzzer's arguments]`."""

import sys

import atheris

# The fuzzing is within this too, because many parsers are not imported until a text needs them.
with atheris.instrument_imports(include=["hashlife", "parsers"]):
    from parsers import PARSERS

    parser = PARSERS[sys.argv.pop(1)]
    atheris.Setup(sys.argv, parser)
    atheris.Fuzz()
