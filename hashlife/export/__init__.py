"""`hashlife.render`: a pattern as a PNG, SVG or GIF file."""
