"""`hashlife.identify`: what a pattern is, with a proof."""
