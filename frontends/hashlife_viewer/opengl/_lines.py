"""The shader for the grid's lines."""

from pyglet import gl

from hashlife_viewer.opengl._context import blend, compiled, draw_vertices, new_name, window_size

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


class GridPainter:
    """The painter of evenly spaced lines, one pixel wide."""

    def __init__(self) -> None:
        self._program = compiled(_GRID_VERTEX_SHADER, _GRID_FRAGMENT_SHADER)
        self._layout = new_name(gl.glGenVertexArrays)

    def draw(self, crossing: tuple[int, int], spacing: int, color: tuple[int, int, int]) -> None:
        """Rule the window both ways, so that two lines cross at the pixel `crossing`, where y is upwards."""
        program, (width, height) = self._program, window_size()
        left, bottom = crossing[0] % spacing, crossing[1] % spacing
        upright_count, level_count = len(range(left, width, spacing)), len(range(bottom, height, spacing))
        program["window"], program["first"], program["spacing"] = (width, height), (left, bottom), spacing
        program["upright_count"], program["ink"] = upright_count, [part / 255 for part in color]
        blend(False)
        draw_vertices(program, self._layout, gl.GL_LINES, 2 * (upright_count + level_count))
