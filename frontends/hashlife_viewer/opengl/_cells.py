"""The shaders for the cells."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.graphics.shader import ShaderProgram

from hashlife_viewer.opengl._context import blend, compiled, draw_vertices, new_name, window_size
from hashlife_viewer.opengl._texture import Texture

# These shaders see only positions near the window. All that is large stays in the camera's fractions.
# A software renderer spends most of a frame on shading pixels, so they cover as few as they can.
_CELL_VERTEX_SHADER = """#version 330 core
uniform sampler2D blocks;
uniform vec2 window;
uniform vec2 corner;  // the top left of the first block, in window coordinates
uniform float block_pixels;

void main() {
    vec2 size = ceil(vec2(textureSize(blocks, 0)) * block_pixels);
    vec2 pixel = corner + size * vec2(gl_VertexID & 1, -(gl_VertexID >> 1));
    gl_Position = vec4(clamp(pixel / window, 0.0, 1.0) * 2.0 - 1.0, 0.0, 1.0);
}
"""

_CELL_FRAGMENT_HEAD = """#version 330 core
uniform sampler2D blocks;
uniform vec2 corner;
uniform float block_pixels;
out vec4 color;

vec2 pixel() { return vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y); }
vec4 fill() { return texelFetch(blocks, min(ivec2(pixel() / block_pixels), textureSize(blocks, 0) - 1), 0); }
"""

_SOLID_BLOCKS = """
void main() {
    color = fill();
    if (color.a == 0.0) discard;
}
"""

_CUT_BLOCKS = """
uniform float gap;     // the pixels at a block's top and left that are the grid's
uniform float hollow;  // how far the hole reaches from the middle of the rest

void main() {
    vec2 inside = mod(pixel(), block_pixels);
    vec2 off_middle = abs(inside - (block_pixels + gap) / 2.0);
    color = fill();
    if (color.a == 0.0 || min(inside.x, inside.y) < gap || max(off_middle.x, off_middle.y) < hollow) discard;
}
"""

# A pixel takes from each block the share that it covers, so equal blocks give equal light. The texture's own
# filter mixes the four in one look-up.
_BLENDED_BLOCKS = """
void main() {
    vec2 start = pixel() - 0.5;
    vec2 block = floor(start / block_pixels);
    vec2 next_share = clamp(start + 1.0 - (block + 1.0) * block_pixels, 0.0, 1.0);
    color = textureLod(blocks, (block + 0.5 + next_share) / vec2(textureSize(blocks, 0)), 0.0);
}
"""
_BAND_ROWS = 32  # NumPy widens each index to 8 bytes, so it is given few at a time


class CellPainter:
    """The painter of cells, from a byte for each block and a palette of 256 RGBA colours.

    Its shaders are compiled on first use, since most layers and scales are never shown.
    """

    def __init__(self, *, is_translucent: bool) -> None:
        self._is_translucent = is_translucent
        self._colors = Texture(is_filtered=True)
        self._uploaded: tuple[object, object] = None, None
        self._layout = new_name(gl.glGenVertexArrays)
        self._programs: dict[str, ShaderProgram] = {}

    def draw(
        self,
        values: NDArray[np.uint8],
        palette: NDArray[np.uint8],
        corner: tuple[int, int],
        block_pixels: float,
        *,
        gap: int,
        rim: int,
        is_blended: bool,
    ) -> None:
        """Draw the blocks, with the first one's top left at `corner`, where y is upwards.

        If `is_blended`, a pixel mixes the blocks that it covers. Otherwise blocks leave out `gap` pixels at
        the top and the left, and with a `rim` all but so many pixels round the rest.

        An array that was given last time must not have changed.
        """
        if values is not self._uploaded[0] or palette is not self._uploaded[1]:
            self._colors.upload(_colors(values, palette))
            self._uploaded = values, palette
        main = _BLENDED_BLOCKS if is_blended else _CUT_BLOCKS if gap or rim else _SOLID_BLOCKS
        if main not in self._programs:
            self._programs[main] = compiled(_CELL_VERTEX_SHADER, _CELL_FRAGMENT_HEAD + main)
        program = self._programs[main]
        program["window"], program["corner"], program["block_pixels"] = window_size(), corner, block_pixels
        if main == _CUT_BLOCKS:
            program["gap"], program["hollow"] = gap, rim and (block_pixels - gap) / 2 - rim
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._colors.name)
        blend(self._is_translucent or is_blended, is_premultiplied=True)
        draw_vertices(program, self._layout, gl.GL_TRIANGLE_STRIP, 4)


def _colors(values: NDArray[np.uint8], palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Each block's RGBA, multiplied by its alpha.

    A software renderer takes longer over a palette in the shader than NumPy does here.
    """
    colors = palette.copy()
    colors[:, :3] = (colors[:, :3] * (colors[:, 3:] / 255)).round()
    words = np.empty(values.shape, np.uint32)
    for top in range(0, len(values), _BAND_ROWS):
        band = slice(top, top + _BAND_ROWS)
        colors.view(np.uint32).take(values[band], out=words[band], mode="wrap")
    return words[..., np.newaxis].view(np.uint8)
