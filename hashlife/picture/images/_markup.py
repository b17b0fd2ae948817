"""Users' text inside SVG and HTML."""

import html

from hashlife._support.text import printable

_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


def xml_characters(text: str) -> str:
    """The text on one line, with only the characters that XML allows."""
    return printable(text).translate(_NOT_IN_XML)


def escaped(text: str) -> str:
    """The text, made safe between tags and in a quoted attribute."""
    return html.escape(xml_characters(text))
