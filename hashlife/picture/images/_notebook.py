"""How a pattern shows itself in Jupyter. The picture is inline, so it needs no script and no network."""

from base64 import b64encode

from hashlife._support.numbers import abbreviated
from hashlife.picture._drawable import Drawable
from hashlife.picture._theme import Theme
from hashlife.picture.images._bitmap import draw, encode_png
from hashlife.picture.images._layout import Layout, region_around
from hashlife.picture.images._markup import escaped

_SIZE = 480


def mime_bundle(pattern: Drawable) -> dict[str, str]:
    """HTML with a caption, and the bare picture for wherever HTML is not shown."""
    layout = Layout.fitting(region_around([pattern], _SIZE), _SIZE)
    png = b64encode(encode_png(draw(pattern, layout, Theme.dark(), grid=True), pattern)).decode()
    facts = [
        pattern.name,
        str(pattern.rule),
        f"generation {abbreviated(pattern.generation)}",
        f"population {abbreviated(pattern.population)}",
    ]
    if layout.scale_log2:
        facts.append(f"a pixel is 2^{layout.scale_log2} cells across")
    caption = escaped(" · ".join(filter(None, facts)))
    # Notebooks typeset whatever lies between dollar signs, except in <code>.
    html = (
        f'<figure style="margin: 0"><img src="data:image/png;base64,{png}" alt="{caption}">'
        f"<figcaption><code>{caption}</code></figcaption></figure>"
    )
    return {"text/plain": repr(pattern), "text/html": html, "image/png": png}
