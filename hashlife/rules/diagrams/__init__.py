"""Decision diagrams of states, whichever family they are for: making one, and finding its symmetries."""
