"""Pictures of patterns. A picture costs its pixels, however many cells it shows."""

from hashlife.picture._raster import Raster, rasterize
from hashlife.picture._text import text_picture
from hashlife.picture._theme import Theme

__all__ = ["Raster", "Theme", "rasterize", "text_picture"]
