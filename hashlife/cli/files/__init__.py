"""The commands that convert pattern files and take them apart."""
