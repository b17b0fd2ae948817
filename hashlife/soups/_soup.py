"""The soup that a seed, a symmetry and a number stand for.

Published results and checkpoints rely on these soups, so they must never change.
"""

import hashlib

from hashlife._bridge import pattern_from_tree
from hashlife._catagolue import SoupCells, catagolue_cells
from hashlife.engine import Engine, default_engine, store_of
from hashlife.formats.apgcodes._writing import spell_rows
from hashlife.pattern import Pattern
from hashlife.rules import Rule

SOUP_SIZE = 16
_IS_BELOW_HALF = bytes(byte < 128 for byte in range(256))


def soup_text(seed: str, number: int) -> str:
    """The text by which Catagolue knows this soup of a search with a symmetry."""
    return f"{seed}{number}"


def soup_cells(seed: str, symmetry: str | None, numbers: range) -> SoupCells:
    """The cells of the soups with these numbers. With a symmetry, the seed must pass `check_soup`."""
    if symmetry is not None:
        return catagolue_cells([soup_text(seed, number) for number in numbers], symmetry)
    # These are the cells of Pattern.soup(16, 16, seed=f"{seed}:{number}"), without its cost for each call.
    # It draws two bytes for a cell, and at a density of a half only the second decides.
    prefix, size = f"0:{seed}:".encode(errors="surrogatepass"), 2 * SOUP_SIZE**2
    noise = b"".join([hashlib.shake_128(b"%b%d" % (prefix, number)).digest(size) for number in numbers])
    return SoupCells(SOUP_SIZE, SOUP_SIZE, noise[1::2].translate(_IS_BELOW_HALF))


def make_soup(
    rule: Rule, seed: str, number: int, engine: Engine | None = None, *, symmetry: str | None = None
) -> Pattern:
    """The soup with this number, with the corner of its box at (0, 0)."""
    from hashlife.core.cells.arrays import from_array

    width, _, cells = soup_cells(seed, symmetry, range(number, number + 1))
    engine = engine or default_engine()
    return pattern_from_tree(from_array(store_of(engine), cells, width, 0, 0, rule.states - 1), rule, engine)


def soup_word(seed: str, symmetry: str | None, number: int) -> str:
    """The soup as it lies, spelt like an apgcode so that commands open it. Period 0 claims nothing."""
    width, _, cells = soup_cells(seed, symmetry, range(number, number + 1))
    return f"xp0_{spell_rows(cells, width)}"
