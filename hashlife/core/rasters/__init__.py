"""Trees as rectangles of pixels, at any scale."""
