"""Long runs: their checkpoints, saving their results, and checking them against the dense stepper.

`_sampling.py` and `_velocity.py` give the generations of a run that a series or an animation shows.
"""
