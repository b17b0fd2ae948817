"""Moving through generations: running, jumping, going back, and speed."""
