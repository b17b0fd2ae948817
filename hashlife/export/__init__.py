"""`hashlife.render`: a pattern as a PNG, SVG or GIF file. `hashlife.play`: that GIF in a notebook."""
