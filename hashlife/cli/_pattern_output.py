"""How a command gives a pattern as its result: on standard output, in a file, or within JSON."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import click

from hashlife._support.atomic import check_writable
from hashlife._support.errors import FileError, HashlifeError
from hashlife._support.text import cause_of
from hashlife.cli._options import STANDARD_STREAM
from hashlife.cli._output import json_option, print_json
from hashlife.cli._progress import warn
from hashlife.cli._words import FILE
from hashlife.formats._api import dumps, save
from hashlife.formats._registry import FORMAT_NAMES, check_holds, encode_pattern, format_of_path, left_out_by
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern
from hashlife.runs._saving import rescue

_NAME_FOR_STANDARD_OUTPUT = "result.rle"  # a rescued result is named after it


class PatternOutput(NamedTuple):
    """Where a command's pattern is to go, and in what form."""

    file: str | None
    """None for standard output."""
    format: str
    as_json: bool = False

    @classmethod
    def checked(cls, output: str | None, format: str | None, *, as_json: bool = False) -> "PatternOutput":
        """The meaning of -o and --format. A file that cannot be written is refused now, before the work."""
        if output is None or output == STANDARD_STREAM:
            return cls(None, format or "rle", as_json)
        with located(output):
            format = format or format_of_path(output)
        check_writable(output)
        return cls(output, format, as_json)

    def check_holds(self, start: Pattern, generations: int = 0) -> None:
        """Raise if the format cannot hold the rule or the last generation, as known before the work."""
        with located(self.file):
            check_holds(self.format, start.rule, start.generation + generations)

    def give(self, pattern: Pattern, keys: Mapping[str, object] = {}, *, is_new: bool = True) -> None:
        """Write the pattern, and print any JSON, which has these further `keys`.

        Whatever the format leaves out is a warning. A pattern that `is_new` took work to find, so if it
        cannot be written it is kept in another file, which the error names.
        """
        is_within_json = self.as_json and self.file is None
        if not is_within_json and (failure := self.write(pattern, is_new=is_new)):
            raise failure
        if self.as_json:
            text = dumps(pattern, self.format) if is_within_json else None
            print_json({**pattern_keys(pattern), **keys, "pattern": text})
        for message in left_out_by(self.format, pattern):
            warn(message)

    def write(self, pattern: Pattern, *, is_new: bool, checkpoint: str | None = None) -> FileError | None:
        """None once the pattern is written, or else the error that says where a new one has been rescued."""
        try:
            if self.file is None:
                click.echo(encode_pattern(pattern, self.format), nl=False)
            else:
                save(pattern, self.file, format=self.format)
        except (HashlifeError, OSError, MemoryError) as error:
            if not is_new or isinstance(error, BrokenPipeError):  # the reader has seen enough
                raise
            cause = cause_of(error)
        else:
            return None
        # The error is gone by here, and with it the text that its traceback held.
        return rescue(pattern, self.file or _NAME_FOR_STANDARD_OUTPUT, cause, checkpoint=checkpoint)


def pattern_output_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options -o, --format and --json, which reach the command as one argument, `output`."""

    @click.option(
        "-o",
        "--output",
        type=FILE,
        help="Save the pattern: .rle, .mc, .cells or .lif; add .gz to compress.  [default: print it]",
    )
    @click.option(
        "--format",
        type=click.Choice(FORMAT_NAMES, case_sensitive=False),
        help="Write this format.  [default: that of the file's suffix, or rle]",
    )
    @json_option
    @functools.wraps(command)
    def with_output(*, output: str | None, format: str | None, as_json: bool, **others: Any) -> None:
        command(output=PatternOutput.checked(output, format, as_json=as_json), **others)

    return with_output


def pattern_keys(pattern: Pattern) -> dict[str, object]:
    """What every command's JSON says of a pattern."""
    box = pattern.bbox
    return {
        "generation": pattern.generation,
        "population": pattern.population,
        "bbox": box and {"x": box.x, "y": box.y, "width": box.width, "height": box.height},
        "rule": str(pattern.rule),
    }
