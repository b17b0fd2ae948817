"""The shader for all that is drawn over the cells."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from hashlife_viewer.opengl._context import blend, compiled, new_name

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


class QuadPainter:
    """The painter of rounded boxes, letters and images, each over those before it."""

    def __init__(self) -> None:
        self._program = compiled(_QUAD_VERTEX_SHADER, _QUAD_FRAGMENT_SHADER)
        self._layout, self._buffer = new_name(gl.glGenVertexArrays), new_name(gl.glGenBuffers)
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
        blend(True)
        first = 0
        with self._program:
            for texture, count in runs:
                gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
                gl.glDrawArrays(gl.GL_TRIANGLES, 6 * first, 6 * count)
                first += count

    def _bind(self) -> None:
        gl.glBindVertexArray(self._layout)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
