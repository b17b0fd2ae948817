"""What the pointer does: clicks, drags, and scrolling at the edge."""
