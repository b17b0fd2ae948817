"""Long runs: their checkpoints, saving their results, and checking them against the dense stepper."""
