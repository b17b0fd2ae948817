"""The errors of the compiled readers, and the places in a file that they name."""

from hashlife._support.errors import FormatError


class RefusedStateError(FormatError):
    """A file uses a state that its reader was not told to accept."""

    def __init__(self, state: int, line: int) -> None:
        super().__init__(state, line)
        self.state = state
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: state {self.state} is out of range for the rule"


def line_at(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def fault_at(data: bytes, offset: int, problem: str) -> FormatError:
    return FormatError(f"line {line_at(data, offset)}: {problem}")


def character_at(data: bytes, offset: int) -> str:
    """The character there, quoted, and harmless to a terminal."""
    return repr(data[offset : offset + 4].decode(errors="replace")[0])
