"""Questions about trees that are answered by a walk, and that make no squares."""
