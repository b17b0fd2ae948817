"""The shader for the grid's lines."""

from pyglet import gl

from hashlife_viewer.opengl._context import blend, compiled, draw_vertices, new_name, window_size

BOLD_SPACING = 10

_GRID_VERTEX_SHADER = """#version 330 core
uniform vec2 window;
uniform vec2 first;  // where two bold lines cross, below and to the left of the window
uniform float spacing;
uniform int upright_count;  // a multiple of bold_spacing
uniform int bold_spacing;
uniform bool is_bold;       // which of the lines to draw

void main() {
    int line = gl_VertexID >> 1;
    float end = float(gl_VertexID & 1) * 2.0 - 1.0;
    vec2 place = (first + 0.5 + spacing * vec2(line, line - upright_count)) / window * 2.0 - 1.0;
    gl_Position = vec4(line < upright_count ? vec2(place.x, end) : vec2(end, place.y), 0.0, 1.0);
    if ((line % bold_spacing == 0) != is_bold) gl_Position.z = 2.0;  // which is out of sight
}
"""

_GRID_FRAGMENT_SHADER = """#version 330 core
uniform vec3 ink;
out vec4 color;
void main() { color = vec4(ink, 1.0); }
"""


_Color = tuple[int, int, int]


class GridPainter:
    """The painter of evenly spaced lines, one pixel wide, of which every tenth is bold."""

    def __init__(self) -> None:
        self._program = compiled(_GRID_VERTEX_SHADER, _GRID_FRAGMENT_SHADER)
        self._layout = new_name(gl.glGenVertexArrays)

    def draw(self, crossing: tuple[int, int], spacing: int, fine: _Color, bold: _Color) -> None:
        """Rule the window both ways, so that bold lines cross at the pixel `crossing`, where y is upwards."""
        program, (width, height), period = self._program, window_size(), BOLD_SPACING * spacing
        left, bottom = crossing[0] % period - period, crossing[1] % period - period
        upright_count = BOLD_SPACING * len(range(left, width, period))
        level_count = len(range(bottom, height, spacing))
        program["window"], program["first"], program["spacing"] = (width, height), (left, bottom), spacing
        program["upright_count"], program["bold_spacing"] = upright_count, BOLD_SPACING
        blend(False)
        for is_bold, color in ((False, fine), (True, bold)):
            program["is_bold"], program["ink"] = is_bold, [part / 255 for part in color]
            draw_vertices(program, self._layout, gl.GL_LINES, 2 * (upright_count + level_count))
