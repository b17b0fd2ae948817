"""Pictures of patterns as arrays or as text, and their colours, for those who write a frontend.

The cost of a picture goes with its pixels, however many cells it shows. To write an image file, use
`hashlife.render`.
"""

from hashlife.picture._raster import Raster, rasterize
from hashlife.picture._text import text_picture
from hashlife.picture._theme import Theme

__all__ = ["Raster", "Theme", "rasterize", "text_picture"]
