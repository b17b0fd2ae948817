"""What any program needs, and is not about Life: errors, limits, numbers, text, files and processes."""
