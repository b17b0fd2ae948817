"""A result as a notebook shows it: its pattern beside its facts, and any details below."""

from collections.abc import Mapping, Sequence

from hashlife.notebook._html import Picture, Table
from hashlife.notebook._thumbnails import portrait
from hashlife.pattern import Pattern

Element = Picture | Table


def display(
    subject: Pattern | None,
    facts: Mapping[str, str],
    details: Sequence[Element] = (),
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
    rows: list[list[Element]] = [
        [*pictures, Table([fact for fact in facts.items() if fact[1]], "<<")],
        [element for element in details if isinstance(element, Picture) or element.rows],
    ]
    return {
        "text/html": "".join(f"<div>{''.join(map(_side_by_side, row))}</div>" for row in rows if row),
        "text/plain": "\n\n".join(each.text() for row in rows for each in row if isinstance(each, Table)),
    }


def _side_by_side(element: Element) -> str:
    style = "display: inline-block; vertical-align: top; margin: 0 16px 12px 0; max-width: 100%"
    return f'<div style="{style}">{element.html()}</div>'
