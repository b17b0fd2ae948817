import base64
import io

from notebook_pages import Page
from PIL import Image

import hashlife
from hashlife.picture import Theme


def test_a_pattern_shows_itself_inline_and_its_name_stays_text():
    name = '"><script src="x.js"></script>'
    bundle = hashlife.load("glider").replace(name=name)._repr_mimebundle_(include=None, exclude=None)
    page = Page(bundle["text/html"])
    assert [tag for tag, _ in page.tags] == ["figure", "img", "figcaption", "code"]
    assert page.literal == [f"{name} · B3/S23 · generation 0 · population 5"]
    assert page.tags[1][1] == {"src": "data:image/png;base64," + bundle["image/png"], "alt": page.literal[0]}
    image = Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).convert("RGB")
    assert (5 * 31 * 31, Theme.dark().cell) in image.getcolors()


def test_any_pattern_can_be_shown():
    far = hashlife.load("gosper").advance(2**200)
    assert "generation 2^200" in far._repr_mimebundle_()["text/html"]
    assert "population 0" in hashlife.Pattern()._repr_mimebundle_()["text/html"]
