"""The patterns that ship with hashlife. `hashlife.load("gosper")` finds them here by name."""

__all__ = ["NAMES"]

NAMES = (
    # A first look
    "glider",
    "gosper",
    "line",
    "criss-cross",
    # Still lifes
    "block",
    "beehive",
    "loaf",
    "boat",
    "eater",
    # Oscillators
    "blinker",
    "toad",
    "beacon",
    "pulsar",
    "galaxy",
    "pentadecathlon",
    "queen-bee",
    # Spaceships
    "lwss",
    "mwss",
    "hwss",
    "loafer",
    "copperhead",
    "weekender",
    # Small starts with long lives
    "diehard",
    "pi-heptomino",
    "r-pentomino",
    "acorn",
    "rabbits",
    # Endless growth
    "simkin",
    "puffer-train",
    "switch-engine",
    # Other rules
    "replicator",
    "brians-brain",
    "bug",
    "marked-eater",
    "wireworld",
    "langtons-ant",
    "wire-builder",
    "sandpile",
)
"""Each file's name without ".rle", in the order that a newcomer should meet them."""
