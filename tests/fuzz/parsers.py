"""What `make fuzz` feeds: the only outcomes allowed are a value or a HashlifeError."""

from contextlib import contextmanager, suppress

from random_rule_files import assert_diagram_agrees_with_oracle

import hashlife
from hashlife._support.numbers import parse_count, parse_size
from hashlife._support.text import printable
from hashlife.formats._reading import read_all, read_text
from hashlife.rules import RulePlace, RuleText, key_of, parse_rule, text_to_embed, transition_of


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


def rule_file(data):
    def read(text, name="Fuzzed-rule"):
        return parse_rule(name, [RulePlace("here", {f"{name}.rule": RuleText(text, "here")}.get)])

    try:
        parsed = read(data.decode("utf-8-sig", "backslashreplace"))
    except hashlife.HashlifeError as error:
        message = str(error)
    else:
        with failing_on_refusal():
            for again in (hashlife.Rule.parse(key_of(parsed)), read(text_to_embed(parsed))):
                assert again == parsed
                assert transition_of(again).logic(0) == transition_of(parsed).logic(0)
        assert_diagram_agrees_with_oracle(parsed, size=6)
        return
    assert message.startswith("here")
    assert printable(message) == message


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


PARSERS = {"pattern": pattern, "rule": rule, "rule_file": rule_file, "count": count}
