"""Moving through generations: running, jumping, speed, undo and redo."""
