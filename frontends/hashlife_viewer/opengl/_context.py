"""The window as OpenGL has it, and the calls that every painter makes."""

import contextlib
import ctypes
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram


def clear(color: tuple[int, int, int]) -> None:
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


def draw_vertices(program: ShaderProgram, layout: int, shape: int, vertices: int) -> None:
    """Draw with a program that works out its own vertices."""
    gl.glBindVertexArray(layout)
    with program:
        gl.glDrawArrays(shape, 0, vertices)


def window_size() -> tuple[int, int]:
    viewport = (gl.GLint * 4)()
    gl.glGetIntegerv(gl.GL_VIEWPORT, viewport)
    return viewport[2], viewport[3]


def blend(is_on: bool, *, is_premultiplied: bool = False) -> None:
    (gl.glEnable if is_on else gl.glDisable)(gl.GL_BLEND)
    source = gl.GL_ONE if is_premultiplied else gl.GL_SRC_ALPHA
    # The window's own alpha stays 1, or a compositor would show the desktop through it.
    gl.glBlendFuncSeparate(source, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE)


def compiled(vertex_shader: str, fragment_shader: str) -> ShaderProgram:
    return ShaderProgram(Shader(vertex_shader, "vertex"), Shader(fragment_shader, "fragment"))


def new_name(generate: Callable[[int, ctypes.c_uint], object]) -> int:
    name = gl.GLuint()
    generate(1, name)
    return name.value
