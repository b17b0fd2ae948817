"""What can be said of a still life, oscillator or spaceship beyond its period."""
