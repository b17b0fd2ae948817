"""A result as a notebook shows it: its pattern beside its facts, and any details below."""

from collections.abc import Mapping, Sequence

from hashlife.notebook._html import Picture, Table
from hashlife.notebook._thumbnails import portrait
from hashlife.pattern import Pattern

Part = Picture | Table


def display(
    subject: Pattern | None,
    facts: Mapping[str, str],
    details: Sequence[Part] = (),
    *,
    period: int | None = None,
) -> dict[str, str]:
    """The result as HTML and as plain text, by MIME type. Empty facts and tables are left out.

    The subject's picture moves if it recurs after `period`.
    """
    pictures = []
    if subject is not None:
        pictures = [portrait(subject, period)]
        facts = {"pattern": subject.name, "rule": str(subject.rule), **facts}
    rows: list[list[Part]] = [
        [*pictures, Table([fact for fact in facts.items() if fact[1]], "<<")],
        [part for part in details if isinstance(part, Picture) or part.rows],
    ]
    return {
        "text/html": "".join(f"<div>{''.join(map(_side_by_side, row))}</div>" for row in rows if row),
        "text/plain": "\n\n".join(part.text() for row in rows for part in row if isinstance(part, Table)),
    }


def _side_by_side(part: Part) -> str:
    style = "display: inline-block; vertical-align: top; margin: 0 16px 12px 0; max-width: 100%"
    return f'<div style="{style}">{part.html()}</div>'
