"""What results and animations show in a notebook.

A notebook that is not trusted strips scripts, style sheets and SVG. So all that matters is in plain tables
and in inline PNG and GIF pictures. No text has a colour of its own, which suits light and dark themes alike.
"""
