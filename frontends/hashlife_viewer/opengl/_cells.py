"""The shaders for the cells."""

import operator
from collections.abc import Callable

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
    vec2 size = vec2(textureSize(blocks, 0)) * block_pixels;
    vec2 pixel = corner + size * vec2(gl_VertexID & 1, -(gl_VertexID >> 1));
    gl_Position = vec4(clamp(pixel / window, 0.0, 1.0) * 2.0 - 1.0, 0.0, 1.0);
}
"""

_CELL_FRAGMENT_HEAD = """#version 330 core
uniform sampler2D blocks;
uniform sampler2D palette;
uniform vec2 corner;
uniform float block_pixels;
out vec4 color;

vec2 pixel() { return vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y); }
vec4 fill() {
    float value = texelFetch(blocks, min(ivec2(pixel() / block_pixels), textureSize(blocks, 0) - 1), 0).r;
    return texelFetch(palette, ivec2(value * 255.0 + 0.5, 0), 0);
}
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

# A pixel takes from each block the share that it covers, so equal blocks give equal light. Here the blocks
# are colours multiplied by their alpha, which lets the texture's own filter mix the four in one look-up.
_BLENDED_BLOCKS = """
void main() {
    vec2 start = pixel() - 0.5;
    vec2 block = floor(start / block_pixels);
    vec2 next_share = clamp(start + 1.0 - (block + 1.0) * block_pixels, 0.0, 1.0);
    vec4 light = textureLod(blocks, (block + 0.5 + next_share) / vec2(textureSize(blocks, 0)), 0.0);
    color = vec4(light.rgb / max(light.a, 0.001), light.a);
}
"""


class CellPainter:
    """The painter of cells, from a byte for each block and a palette of 256 RGBA colours.

    Its shaders are compiled on first use, since most layers and scales are never shown.
    """

    def __init__(self, *, is_translucent: bool) -> None:
        self._is_translucent = is_translucent
        self._values, self._palette, self._colors = Texture(), Texture(), Texture(is_filtered=True)
        self._held: dict[Texture, tuple[NDArray[np.uint8], ...]] = {}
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
        if is_blended:
            self._bind(gl.GL_TEXTURE0, self._colors, values, palette, picture=_lights)
            program = self._program(_BLENDED_BLOCKS)
        else:
            self._bind(gl.GL_TEXTURE1, self._palette, palette)
            self._bind(gl.GL_TEXTURE0, self._values, values)
            program = self._program(_CUT_BLOCKS if gap or rim else _SOLID_BLOCKS)
            if gap or rim:
                program["gap"], program["hollow"] = gap, rim and (block_pixels - gap) / 2 - rim
        program["window"], program["corner"], program["block_pixels"] = window_size(), corner, block_pixels
        blend(self._is_translucent or is_blended)
        draw_vertices(program, self._layout, gl.GL_TRIANGLE_STRIP, 4)

    def _bind(
        self,
        unit: int,
        texture: Texture,
        *arrays: NDArray[np.uint8],
        picture: Callable[..., NDArray[np.uint8]] = np.asarray,
    ) -> None:
        """Bind a texture that holds `picture(*arrays)`, which is uploaded only if the arrays are new."""
        gl.glActiveTexture(unit)
        if texture not in self._held or any(map(operator.is_not, arrays, self._held[texture])):
            texture.upload(picture(*arrays))
            self._held[texture] = arrays
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture.name)

    def _program(self, main: str) -> ShaderProgram:
        if main not in self._programs:
            program = self._programs[main] = compiled(_CELL_VERTEX_SHADER, _CELL_FRAGMENT_HEAD + main)
            if main != _BLENDED_BLOCKS:
                program["palette"] = 1
        return self._programs[main]


def _lights(values: NDArray[np.uint8], palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Each block's colour multiplied by its alpha, with an empty row and column after the last."""
    lights = palette[0].copy()
    lights[:, :3] = (lights[:, :3] * (lights[:, 3:] / 255)).round()
    words: NDArray[np.uint32] = lights.view(np.uint32).take(np.pad(values, (0, 1)))
    return words[..., np.newaxis].view(np.uint8)
