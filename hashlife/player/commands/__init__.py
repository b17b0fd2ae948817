"""What the user can ask for by key or button: a module for each group, and one table of them all."""
