"""One question asked of every pattern in a file, on all cores."""
