"""A GIF in a notebook. It moves by itself, and where scripts may run it gains buttons and a slider."""

import json
from collections.abc import Sequence
from html import escape
from itertools import accumulate

import attrs

from hashlife._support.numbers import abbreviated
from hashlife._support.text import printable
from hashlife.notebook._html import Picture, text_html
from hashlife.picture.images._gif import Piece, joined

_MOST_DIGITS = 24

# A browser cannot pause a GIF. But the header and any one piece make a GIF too, so the script paints them on
# a canvas, and the frames are stored only once. As a handler it needs no id, and is stripped without a trace.
_CONTROLS = """
const image = this, {ends, frames, delay} = JSON.parse(image.dataset.animation);
const bytes = Uint8Array.from(atob(image.src.split(',')[1]), letter => letter.charCodeAt(0));
const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
const size = {width: image.naturalWidth, height: image.naturalHeight};
const draft = make('canvas', size), canvas = make('canvas', {...size, role: 'img', ariaLabel: image.alt});
const slider = make('input', {type: 'range', max: frames.length - 1, value: 0, ariaLabel: 'Frame'});
const label = make('span'), bar = make('div');
let painted = 0, busy = false, playing = true, visible = true, timer;

async function paint() {
  if (busy) return;
  busy = true;
  for (let wanted; painted != (wanted = frames[slider.value][0]); painted++) {
    if (painted > wanted) painted = 0;
    const gif = new Blob([bytes.subarray(0, ends[0]), bytes.subarray(ends[painted], ends[painted + 1]), ';']);
    const piece = await createImageBitmap(gif);
    draft.getContext('2d').drawImage(piece, 0, 0);
    piece.close();
  }
  canvas.getContext('2d').drawImage(draft, 0, 0);
  label.textContent = frames[slider.value][1];
  busy = false;
}
function move(by) {
  slider.value = (slider.valueAsNumber + by + frames.length) % frames.length;
  paint();
}
function play(on) {
  playing = on;
  toggle.textContent = on ? 'Pause' : 'Play';
  clearInterval(timer);
  if (on && visible) timer = setInterval(move, delay, 1);
}
function button(textContent, onclick) {
  const style = `color: inherit; background: none; border: 1px solid #8888; border-radius: 4px;
    font: inherit; width: 4.5em; cursor: pointer`;
  return make('button', {textContent, onclick, style});
}
const toggle = button('Pause', () => play(!playing));
const stepper = (text, by) => button(text, () => { play(false); move(by); });
slider.oninput = () => { play(false); paint(); };
bar.append(toggle, stepper('Back', -1), stepper('Step', 1), slider, label);
bar.style = 'display: flex; flex-wrap: wrap; align-items: center; gap: 6px; margin: 6px 0';
canvas.style = 'display: block; max-width: 100%';
paint().then(() => {
  image.replaceWith(canvas, bar);
  new IntersectionObserver(seen => { visible = seen.at(-1).isIntersecting; play(playing); }).observe(canvas);
});
"""


@attrs.frozen(repr=False)
class Animation:
    """What `play` gives. It shows itself in a notebook."""

    _pieces: Sequence[Piece]
    _generations: Sequence[int]
    _fps: float
    _titles: Sequence[str]

    def __repr__(self) -> str:
        return f"<Animation: {printable(', '.join(self._caption))}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        picture = Picture(joined(self._pieces), " · ".join(self._caption))
        caption = " · ".join(map(text_html, self._caption))
        html = (
            f'<figure style="margin: 0">{picture.html(self._controls())}'
            f'<figcaption style="margin-top: 4px">{caption}</figcaption></figure>'
        )
        return {"text/plain": repr(self), "text/html": html}

    @property
    def _caption(self) -> list[str]:
        first, last = self._numeral(self._generations[0]), self._numeral(self._generations[-1])
        count = len(self._generations)
        span = f"generation {first}" if count == 1 else f"generations {first} to {last} in {count:,} frames"
        return [*filter(None, self._titles), span]

    def _numeral(self, generation: int) -> str:
        """The generation in short. If the first is too long to give in full, the others count from it."""
        first = self._generations[0]
        if generation == first or first < 10**_MOST_DIGITS:
            return abbreviated(generation, _MOST_DIGITS)
        return f"{abbreviated(first, _MOST_DIGITS)} + {abbreviated(generation - first, _MOST_DIGITS)}"

    def _controls(self) -> str:
        """The attributes that add the controls, if there is more than one frame."""
        if len(self._generations) == 1:
            return ""
        last_pieces = [number for number, piece in enumerate(self._pieces) for _ in range(piece.images)]
        labels = [f"generation {self._numeral(generation)}" for generation in self._generations]
        data = {
            "ends": list(accumulate(len(piece.data) for piece in self._pieces)),
            "frames": list(zip(last_pieces, labels, strict=True)),
            "delay": 1000 / float(self._fps),
        }
        return f' data-animation="{escape(json.dumps(data))}" onload="{escape(_CONTROLS)}"'
