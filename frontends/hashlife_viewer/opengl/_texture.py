"""A picture that a shader can read."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from hashlife_viewer.opengl._context import new_name

_FORMATS = {3: (gl.GL_RGB8, gl.GL_RGB), 4: (gl.GL_RGBA8, gl.GL_RGBA)}


class Texture:
    """A picture. One that `is_filtered` mixes neighbouring pixels, and is clear beyond its edges."""

    def __init__(self, *, is_filtered: bool = False) -> None:
        self.name = new_name(gl.glGenTextures)
        self._shape: tuple[int, ...] = ()
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)
        for setting in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_LINEAR if is_filtered else gl.GL_NEAREST)
        for setting in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(
                gl.GL_TEXTURE_2D, setting, gl.GL_CLAMP_TO_BORDER if is_filtered else gl.GL_CLAMP_TO_EDGE
            )

    def upload(self, pixels: NDArray[np.uint8]) -> None:
        """Replace the picture with these rows of RGB or of RGBA, from the top."""
        pixels = np.ascontiguousarray(pixels)
        height, width, channels = pixels.shape
        stored_as, layout = _FORMATS[channels]
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        data = pixels.ctypes.data
        if pixels.shape == self._shape:
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, width, height, layout, gl.GL_UNSIGNED_BYTE, data)
        else:
            gl.glTexImage2D(
                gl.GL_TEXTURE_2D, 0, stored_as, width, height, 0, layout, gl.GL_UNSIGNED_BYTE, data
            )
        self._shape = pixels.shape

    def delete(self) -> None:
        gl.glDeleteTextures(1, gl.GLuint(self.name))
