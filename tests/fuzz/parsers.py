"""What `make fuzz` feeds: the only outcomes allowed are a value or a HashlifeError."""

from contextlib import contextmanager, suppress

import hashlife
from hashlife._support.numbers import parse_count, parse_size
from hashlife._support.text import printable
from hashlife.formats._reading import read_all, read_text


def pattern(data):
    engine = hashlife.Engine(max_bytes=2**24, threads=1)
    with suppress(hashlife.HashlifeError):
        loaded, left_out = read_text(data, engine=engine)
        assert all(printable(message) == message for message in left_out)
        assert bool(loaded) == (loaded.bbox is not None) == (loaded.population > 0)
        text = hashlife.dumps(loaded, "mc")
        with failing_on_refusal():
            again = read_text(text, engine=hashlife.Engine(threads=1, max_bytes=2**26)).pattern
        assert (again == loaded, again.generation) == (True, loaded.generation)
    with suppress(hashlife.HashlifeError):
        assert all(printable(message) == message for message in read_all(data, engine=engine).left_out)


def rule(data):
    with suppress(hashlife.HashlifeError):
        parsed = hashlife.Rule.parse(data.decode(errors="replace"))
        with failing_on_refusal():
            assert hashlife.Rule.parse(str(parsed)) == parsed


def count(data):
    for parse in (parse_count, parse_size):
        with suppress(hashlife.HashlifeError):
            assert parse(data.decode(errors="replace")) >= 0


@contextmanager
def failing_on_refusal():
    try:
        yield
    except hashlife.HashlifeError as error:
        raise AssertionError("what we wrote ourselves was refused") from error


PARSERS = {"pattern": pattern, "rule": rule, "count": count}
