"""The rules that can be given by name, each with a few words for someone who is choosing one."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hashlife._support.text import printable
from hashlife.rules._finding import rule_folders
from hashlife.rules._places import RULE_SUFFIXES, safe_name
from hashlife.rules.notations._names import notation_of

_OPENING_BYTES = 1024

_NAMED = {
    "Life": "Conway's rule",
    "LifeHistory": "Life, with marks and a trail where cells have been",
    "LifeSuper": "Life, with more kinds of marks, in 26 states",
    "HighLife": "like Life, with a small replicator",
    "Day and Night": "live and dead cells behave alike",
    "Seeds": "no cell survives, yet soups explode",
    "Brian's Brain": "three states, full of spaceships",
    "Star Wars": "four states, with spaceships and walls",
    "WireWorld": "Electrons that run along wires",
    "Langtons-Ant": "An ant that turns, and flips the cell it is on",
    "JvN29": "Von Neumann's rule for machines that build machines",
    "Nobili32": "JvN29, with signals that can cross",
    "Hutton32": "Another variant of JvN29 in 32 states",
    "Life without Death": "no cell dies, and ladders grow",
    "2x2": "patterns made of 2×2 blocks stay so",
    "34 Life": "soups grow into chaos",
    "Amoeba": "large chaotic regions",
    "Anneal": "regions with edges that grow smooth",
    "AntiLife": "Life, with live and dead swapped",
    "Assimilation": "lasting diamonds",
    "Bacteria": "slow growth",
    "Coagulations": "growth that leaves clots",
    "Coral": "slow growth with a coral's texture",
    "Diamoeba": "diamonds with restless edges",
    "DotLife": "Life, but a lone cell survives",
    "DryLife": "Life, with birth on 7 too",
    "EightLife": "Life, with survival on 8 too",
    "Flock": "soon settles into small pieces",
    "Fredkin": "every pattern copies itself",
    "Gnarl": "one cell spreads without end",
    "Holstein": "patches, with live and dead alike",
    "HoneyLife": "Life, with birth and survival on 8 too",
    "Iceballs": "solid masses that grow",
    "Just Friends": "birth on two neighbours that are not side by side",
    "LeapLife": "Life, but for two arrangements of neighbours",
    "LifeH": "Life's counts on a hexagonal grid",
    "LifeV": "Life's counts with four neighbours",
    "Live Free or Die": "only a lone cell survives",
    "Long Life": "survival only on 5",
    "LowDeath": "HighLife, with birth and survival on 8 too",
    "Maze": "grows into a maze",
    "Mazectric": "a maze with longer corridors",
    "Morley": "also called Move",
    "Pedestrian Life": "Life, with birth on 8 too",
    "Pseudo Life": "its soups look like Life's",
    "Replicator": "every pattern copies itself",
    "Serviettes": "no cell survives; also called Persian Rug",
    "Stains": "grows into lasting blots",
    "tlife": "like Life, but the T-tetromino is a spaceship",
    "Vote": "each cell follows the majority",
    "Walled Cities": "busy regions inside still walls",
}
_GENERATIONS = (
    *("Banners", "Bloomerang", "Bombers", "Caterpillars", "Cooties", "Faders", "Fireworks", "Frogs"),
    *("Lava", "Lines", "Spirals", "Sticks", "Swirl", "Transers", "Worms", "Xtasy"),
)


def known_rules(folders: Iterable[Path] = ()) -> dict[str, str]:
    """A printable line about each rule, by its name. The files in `folders` count, beside the usual ones."""
    known = {name: _with_notation(name, words) for name, words in _NAMED.items()}
    for name in _GENERATIONS:
        known[name] = _with_notation(name, f"cells fade, in {notation_of(name).rpartition('/')[2]} states")
    for folder in (*folders, *map(Path, rule_folders())):
        for path in sorted(_rule_files(folder), key=lambda path: path.name.casefold()):
            if path.stem not in known and notation_of(path.stem) == path.stem:
                known[path.stem] = printable(_first_words(path) or f"A file in {folder}")
    return known


def _with_notation(name: str, words: str) -> str:
    return words if notation_of(name) == name else f"{notation_of(name)}: {words}"


def _rule_files(folder: Path) -> Iterator[Path]:
    """The files in a folder that a name can find. The folder need not exist."""
    with suppress(OSError):
        for path in folder.iterdir():
            is_rule = path.suffix in RULE_SUFFIXES and not path.stem.endswith("-shared")
            if is_rule and path.stem == safe_name(path.stem) and path.is_file():
                yield path


def _first_words(path: Path) -> str:
    """The first line of prose between a file's @RULE and its next section, or ""."""
    with suppress(OSError), path.open("rb") as file:
        opening = file.read(_OPENING_BYTES).decode("utf-8-sig", "replace")
        if prose := re.match(r"@RULE.*\n[^\w@]*(\w.*)", opening):
            return prose[1].strip()
    return ""
