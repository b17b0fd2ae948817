"""Commands that a package or a file of the user's adds."""
