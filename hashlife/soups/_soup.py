"""The soup that a seed and a number stand for."""

from hashlife.engine import Engine
from hashlife.formats.apgcodes._writing import spell_cells
from hashlife.pattern import Pattern
from hashlife.rules import Rule

SOUP_SIZE = 16


def make_soup(rule: Rule, seed: str, number: int, engine: Engine | None = None) -> Pattern:
    """The soup with this number. Published results and checkpoints rely on it, so it must never change."""
    return Pattern.soup(SOUP_SIZE, SOUP_SIZE, rule, seed=f"{seed}:{number}", engine=engine)


def as_word(soup: Pattern) -> str:
    """The cells as they lie, spelt like an apgcode so that commands open them. Period 0 claims nothing."""
    return f"xp0_{spell_cells(soup.states())}"
