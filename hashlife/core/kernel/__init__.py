"""The base case, which steps 64×64 cells, and the circuit that it runs for a rule."""
