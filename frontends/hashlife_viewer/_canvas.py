"""The cells, drawn as a one-channel texture that a shader colours. Every OpenGL call is in this module."""

import math

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from hashlife import Pattern
from hashlife.picture import Theme
from hashlife.player import Camera

_MIN_GRID_PIXELS = 5
_FULL_GRID_PIXELS = 10

_VERTEX_SHADER = """#version 330 core
in vec2 position;
void main() { gl_Position = vec4(position, 0.0, 1.0); }
"""

# The shader sees only positions within the window. All that is large stays in the camera's fractions.
_FRAGMENT_SHADER = """#version 330 core
uniform sampler2D blocks;
uniform sampler2D palette;
uniform vec2 corner;  // the top left of the first block, in window coordinates
uniform float block_pixels;
uniform vec4 grid;    // colour and strength
out vec4 color;

void main() {
    vec2 pixel = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y);
    vec2 block = floor(pixel / block_pixels);
    float value = texelFetch(blocks, ivec2(block), 0).r;
    vec3 fill = texelFetch(palette, ivec2(value * 255.0 + 0.5, 0), 0).rgb;
    vec2 inside = pixel - block * block_pixels;
    color = vec4(mix(fill, grid.rgb, min(inside.x, inside.y) < 1.0 ? grid.a : 0.0), 1.0);
}
"""


class Canvas:
    """Draws what a camera sees. It rasterises again only when the pattern, camera or theme has changed."""

    def __init__(self) -> None:
        self._program = ShaderProgram(Shader(_VERTEX_SHADER, "vertex"), Shader(_FRAGMENT_SHADER, "fragment"))
        corners = (-1, -1, 1, -1, -1, 1, 1, 1)
        self._quad = self._program.vertex_list(4, gl.GL_TRIANGLE_STRIP, position=("f", corners))
        self._program["blocks"], self._program["palette"] = 0, 1
        self._blocks, self._palette = _new_texture(), _new_texture()
        self._pattern: Pattern | None = None
        self._view: tuple[Camera, Theme] | None = None
        self._corner = (0, 0)
        self._block_pixels = 1.0

    def draw(self, pattern: Pattern, camera: Camera, theme: Theme, *, top: int, grid: bool) -> None:
        """Fill the window, with the camera's first row `top` pixels above the bottom."""
        if pattern is not self._pattern or (camera, theme) != self._view:
            self._capture(pattern, camera, theme)
        strength = min(1.0, self._block_pixels / _FULL_GRID_PIXELS)
        has_grid = grid and self._block_pixels >= _MIN_GRID_PIXELS
        self._program["corner"] = self._corner[0], top - self._corner[1]
        self._program["block_pixels"] = self._block_pixels
        self._program["grid"] = (*(channel / 255 for channel in theme.grid), strength if has_grid else 0.0)
        gl.glDisable(gl.GL_BLEND)
        for unit, texture in ((gl.GL_TEXTURE1, self._palette), (gl.GL_TEXTURE0, self._blocks)):
            gl.glActiveTexture(unit)
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        with self._program:
            self._quad.draw(gl.GL_TRIANGLE_STRIP)

    def _capture(self, pattern: Pattern, camera: Camera, theme: Theme) -> None:
        raster = camera.capture(pattern, glow=True)
        _upload(self._blocks, raster.values, gl.GL_R8, gl.GL_RED)
        _upload(self._palette, theme.palette(raster)[np.newaxis], gl.GL_RGB8, gl.GL_RGB)
        left, top = camera.pixel_of((raster.x, raster.y))
        # Whole pixels keep a pixel's middle off the line between two blocks, where rounding would decide.
        self._corner = math.ceil(left), math.ceil(top)
        self._block_pixels = float((1 << raster.scale_log2) / camera.cells_per_pixel)
        self._pattern, self._view = pattern, (camera, theme)


def _new_texture() -> int:
    name = gl.GLuint()
    gl.glGenTextures(1, name)
    gl.glBindTexture(gl.GL_TEXTURE_2D, name)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
    return name.value


def _upload(texture: int, pixels: NDArray[np.uint8], stored_as: int, layout: int) -> None:
    height, width = pixels.shape[:2]
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
    gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
    address = pixels.ctypes.data
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, stored_as, width, height, 0, layout, gl.GL_UNSIGNED_BYTE, address)
