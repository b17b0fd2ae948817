"""Text, pictures and tables as HTML, and the tables as plain text too."""

from base64 import b64encode
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from hashlife._support.text import printable
from hashlife.picture.images._markup import escaped

_LONGEST_TEXT = 500
_WIDEST_PLAIN_COLUMN = 30  # so that one long apgcode does not widen the other rows

_Item = TypeVar("_Item")


def text_html(text: str) -> str:
    """The text as it is. Notebooks typeset whatever lies between dollar signs, except in <code>."""
    style = "font-family: inherit; font-size: inherit; color: inherit; background: transparent; padding: 0"
    return f'<code style="{style}; white-space: normal; overflow-wrap: anywhere">{escaped(_cut(text))}</code>'


class Picture(NamedTuple):
    """A PNG or GIF file, and the words for whoever cannot see it."""

    data: bytes
    description: str
    width: int | None = None
    """On the page, if that is not the file's own."""

    def html(self, attributes: str = "") -> str:
        source = f"data:image/{'gif' if self.data.startswith(b'GIF') else 'png'};base64,"
        width = f' width="{self.width}"' if self.width else ""
        return (
            f'<img src="{source}{b64encode(self.data).decode()}" alt="{escaped(_cut(self.description))}"'
            f'{width} style="display: block; margin: 0"{attributes}>'
        )


Entry = str | Picture


class Table(NamedTuple):
    """Rows of entries. `alignment` has "<" or ">" for each column. With no headings, rows have their own."""

    rows: Sequence[Sequence[Entry]]
    alignment: str
    headings: Sequence[str] = ()

    def html(self) -> str:
        tags = ["td" if self.headings or column else "th" for column in range(len(self.alignment))]
        head = f"<thead>{self._row_html(self.headings, ['th'] * len(tags))}</thead>" if self.headings else ""
        body = "".join(self._row_html(row, tags) for row in self.rows)
        return f'<table style="margin: 0; table-layout: auto">{head}<tbody>{body}</tbody></table>'

    def text(self) -> str:
        """The table without its pictures."""
        rows = [
            [printable(_cut(entry)) if isinstance(entry, str) else "" for entry in row]
            for row in (self.headings, *self.rows)
            if row
        ]
        widths = [min(max(map(len, column)), _WIDEST_PLAIN_COLUMN) for column in zip(*rows, strict=True)]
        specs = [
            f"{side}{width}" if width else "" for side, width in zip(self.alignment, widths, strict=True)
        ]
        return "\n".join(
            "  ".join(format(entry, spec) for entry, spec in zip(row, specs, strict=True) if spec).rstrip()
            for row in rows
        )

    def _row_html(self, row: Sequence[Entry], tags: Sequence[str]) -> str:
        entries = (
            f'<{tag} style="text-align: {"left" if side == "<" else "right"}; vertical-align: middle; '
            f'padding: 3px 8px; max-width: 36em">'
            f"{text_html(entry) if isinstance(entry, str) else entry.html()}</{tag}>"
            for entry, tag, side in zip(row, tags, self.alignment, strict=True)
        )
        return f"<tr>{''.join(entries)}</tr>"


def ends_of(items: Sequence[_Item], count: int) -> list[_Item | None]:
    """The first and the last `count` items, with None for any that lie between."""
    return [*items] if len(items) <= 2 * count + 1 else [*items[:count], None, *items[-count:]]


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
