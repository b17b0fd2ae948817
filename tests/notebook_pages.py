"""Reading what a result shows in a notebook."""

import base64
import io
from html.parser import HTMLParser

import numpy as np
from PIL import Image, ImageSequence


class Page(HTMLParser):
    """The tags and their attributes, the text of each row, and the text inside and outside <code>."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.rows, self.literal, self.typeset, self._in_code = [], [], [], "", False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._in_code = tag == "code"
        if tag == "tr":
            self.rows.append([])

    def handle_endtag(self, tag):
        self._in_code = False

    def handle_data(self, data):
        if self._in_code:
            self.literal.append(data)
        else:
            self.typeset += data
        if self.rows:
            self.rows[-1].append(data)

    @property
    def images(self):
        return [attributes for tag, attributes in self.tags if tag == "img"]

    def file(self, description=None):
        """The first picture, or the one with this description."""
        source = next(image["src"] for image in self.images if description in (None, image["alt"]))
        return base64.b64decode(source.partition(";base64,")[2])


def page_of(result):
    return Page(result._repr_mimebundle_()["text/html"])


def frames_in(data, mode="RGB"):
    """The pixels of each frame. One that lasts several tenths of a second is listed as many times."""
    frames = []
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data))):
        frames += [np.array(frame.convert(mode))] * max(frame.info.get("duration", 0) // 100, 1)
    return frames
