"""Questions about patterns."""
