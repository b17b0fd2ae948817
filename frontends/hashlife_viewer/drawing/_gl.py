"""Every OpenGL call: textures, and the shaders for the cells, the grid and all that is drawn over them."""

import contextlib
import ctypes
import operator
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

_Color = tuple[int, int, int]

QUAD_FLOATS = 14
"""A quad is its edges in pixels (left, top, right, bottom), the same edges in its texture, its colour as
RGBA from 0 to 1, the radius of its corners, and the width of its outline (0 to fill it)."""

TEXTURED = -1
"""The radius of a quad that shows its texture, multiplied by its colour."""

_QUAD_VERTEX_SHADER = """#version 330 core
layout(location = 0) in vec4 edges;
layout(location = 1) in vec4 texture_edges;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 shape;
uniform vec2 window;
out vec2 offset, texel;
flat out vec4 tint, outline;

void main() {
    int index = gl_VertexID % 6;
    vec2 corner = vec2(index & 1, index >= 2 && index <= 4);
    vec2 pixel = mix(edges.xy, edges.zw, corner);
    offset = pixel - (edges.xy + edges.zw) / 2.0;
    texel = mix(texture_edges.xy, texture_edges.zw, corner);
    tint = color;
    outline = vec4((edges.zw - edges.xy) / 2.0, shape);
    gl_Position = vec4((pixel / window * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
"""

_QUAD_FRAGMENT_SHADER = """#version 330 core
uniform sampler2D image;
in vec2 offset, texel;
flat in vec4 tint, outline;  // half the size, the radius and the line's width
out vec4 color;

void main() {
    vec2 beyond = abs(offset) - outline.xy + outline.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - outline.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    if (outline.w > 0.0) cover *= clamp(0.5 + outside + outline.w, 0.0, 1.0);
    color = tint * (outline.z < 0.0 ? textureLod(image, texel, 0.0) : vec4(1.0, 1.0, 1.0, cover));
}
"""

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

_GRID_VERTEX_SHADER = """#version 330 core
uniform vec2 window;
uniform vec2 first;  // the pixel at which the lowest line crosses the leftmost
uniform float spacing;
uniform int upright_count;

void main() {
    int line = gl_VertexID >> 1;
    float end = float(gl_VertexID & 1) * 2.0 - 1.0;
    vec2 place = (first + 0.5 + spacing * vec2(line, line - upright_count)) / window * 2.0 - 1.0;
    gl_Position = vec4(line < upright_count ? vec2(place.x, end) : vec2(end, place.y), 0.0, 1.0);
}
"""

_GRID_FRAGMENT_SHADER = """#version 330 core
uniform vec3 ink;
out vec4 color;
void main() { color = vec4(ink, 1.0); }
"""

_FORMATS = {1: (gl.GL_R8, gl.GL_RED), 3: (gl.GL_RGB8, gl.GL_RGB), 4: (gl.GL_RGBA8, gl.GL_RGBA)}


class Texture:
    def __init__(self, *, is_filtered: bool = False) -> None:
        self.name = _new_name(gl.glGenTextures)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)
        for setting in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_LINEAR if is_filtered else gl.GL_NEAREST)
        for setting in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_CLAMP_TO_EDGE)

    def upload(self, pixels: NDArray[np.uint8]) -> None:
        """Replace the picture with these rows of bytes, of RGB or of RGBA, from the top."""
        pixels = np.ascontiguousarray(np.atleast_3d(pixels))
        height, width, channels = pixels.shape
        stored_as, layout = _FORMATS[channels]
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        data = pixels.ctypes.data
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, stored_as, width, height, 0, layout, gl.GL_UNSIGNED_BYTE, data)

    def delete(self) -> None:
        gl.glDeleteTextures(1, gl.GLuint(self.name))


class QuadPainter:
    """The painter of rounded boxes, letters and images, each over those before it."""

    def __init__(self) -> None:
        self._program = _program(_QUAD_VERTEX_SHADER, _QUAD_FRAGMENT_SHADER)
        self._layout, self._buffer = _new_name(gl.glGenVertexArrays), _new_name(gl.glGenBuffers)
        self._bind()
        for index, floats in enumerate((4, 4, 4, 2)):
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, floats, gl.GL_FLOAT, False, 4 * QUAD_FLOATS, 16 * index)

    def draw(self, quads: NDArray[np.float32], runs: Iterable[list[int]], window: tuple[int, int]) -> None:
        """Draw the quads. Each run is a texture's name, and how many quads in a row can be drawn with it."""
        vertices = np.repeat(quads, 6, axis=0)
        self._program["window"] = window
        self._bind()
        gl.glBufferData(gl.GL_ARRAY_BUFFER, vertices.nbytes, vertices.ctypes.data, gl.GL_STREAM_DRAW)
        _blend(True)
        first = 0
        with self._program:
            for texture, count in runs:
                gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
                gl.glDrawArrays(gl.GL_TRIANGLES, 6 * first, 6 * count)
                first += count

    def _bind(self) -> None:
        gl.glBindVertexArray(self._layout)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)


class CellPainter:
    """The painter of cells, from a byte for each block and a palette of 256 RGBA colours.

    Its shaders are compiled on first use, since most layers and scales are never shown.
    """

    def __init__(self, *, is_translucent: bool) -> None:
        self._is_translucent = is_translucent
        self._values, self._palette, self._colors = Texture(), Texture(), Texture(is_filtered=True)
        self._held: dict[Texture, tuple[NDArray[np.uint8], ...]] = {}
        self._layout = _new_name(gl.glGenVertexArrays)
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
        program["window"], program["corner"], program["block_pixels"] = _window_size(), corner, block_pixels
        _blend(self._is_translucent or is_blended)
        _draw(program, self._layout, gl.GL_TRIANGLE_STRIP, 4)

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
            program = self._programs[main] = _program(_CELL_VERTEX_SHADER, _CELL_FRAGMENT_HEAD + main)
            if main != _BLENDED_BLOCKS:
                program["palette"] = 1
        return self._programs[main]


def _lights(values: NDArray[np.uint8], palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Each block's colour multiplied by its alpha, with an empty row and column after the last."""
    lights = palette[0].copy()
    lights[:, :3] = (lights[:, :3] * (lights[:, 3:] / 255)).round()
    words: NDArray[np.uint32] = lights.view(np.uint32).take(np.pad(values, (0, 1)))
    return words[..., np.newaxis].view(np.uint8)


class GridPainter:
    """The painter of evenly spaced lines, one pixel wide."""

    def __init__(self) -> None:
        self._program = _program(_GRID_VERTEX_SHADER, _GRID_FRAGMENT_SHADER)
        self._layout = _new_name(gl.glGenVertexArrays)

    def draw(self, crossing: tuple[int, int], spacing: int, color: _Color) -> None:
        """Rule the window both ways, so that two lines cross at the pixel `crossing`, where y is upwards."""
        program, (width, height) = self._program, _window_size()
        left, bottom = crossing[0] % spacing, crossing[1] % spacing
        upright_count, level_count = len(range(left, width, spacing)), len(range(bottom, height, spacing))
        program["window"], program["first"], program["spacing"] = (width, height), (left, bottom), spacing
        program["upright_count"], program["ink"] = upright_count, [part / 255 for part in color]
        _blend(False)
        _draw(program, self._layout, gl.GL_LINES, 2 * (upright_count + level_count))


def clear(color: _Color) -> None:
    gl.glClearColor(color[0] / 255, color[1] / 255, color[2] / 255, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


@contextlib.contextmanager
def confined(left: int, bottom: int, width: int, height: int) -> Iterator[None]:
    """A context in which drawing and clearing reach only these pixels."""
    gl.glScissor(left, bottom, width, height)
    gl.glEnable(gl.GL_SCISSOR_TEST)
    try:
        yield
    finally:
        gl.glDisable(gl.GL_SCISSOR_TEST)


def read_pixels(width: int, height: int) -> NDArray[np.uint8]:
    """What has been drawn, as rows of RGB from the top."""
    pixels = np.empty((height, width, 3), np.uint8)
    gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 1)
    gl.glReadPixels(0, 0, width, height, gl.GL_RGB, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
    return pixels[::-1]


def _draw(program: ShaderProgram, layout: int, shape: int, vertices: int) -> None:
    """Draw with a program that works out its own vertices."""
    gl.glBindVertexArray(layout)
    with program:
        gl.glDrawArrays(shape, 0, vertices)


def _window_size() -> tuple[int, int]:
    viewport = (gl.GLint * 4)()
    gl.glGetIntegerv(gl.GL_VIEWPORT, viewport)
    return viewport[2], viewport[3]


def _blend(is_on: bool) -> None:
    (gl.glEnable if is_on else gl.glDisable)(gl.GL_BLEND)
    # The window's own alpha stays 1, or a compositor would show the desktop through it.
    gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE)


def _program(vertex_shader: str, fragment_shader: str) -> ShaderProgram:
    return ShaderProgram(Shader(vertex_shader, "vertex"), Shader(fragment_shader, "fragment"))


def _new_name(generate: Callable[[int, ctypes.c_uint], object]) -> int:
    name = gl.GLuint()
    generate(1, name)
    return name.value
