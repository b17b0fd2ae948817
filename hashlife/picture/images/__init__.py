"""Rasters as PNG, GIF and SVG images: which cells they show, how large they are, and their encoding."""
