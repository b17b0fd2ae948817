"""Ways to guess a period, each of which has its guesses proved."""
