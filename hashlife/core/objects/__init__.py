"""Which cells come from which, for telling the objects in a pattern apart."""
