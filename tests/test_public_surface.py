"""What a released main offers must go on working. tests/stored/surface.txt lists it, a promise to a line.

A line that is gone or changed is a break. modules.txt lists each module that a pickle may name for a public
class or function. To add new ones: `python tests/test_public_surface.py`.
"""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import attrs
import click
from click.testing import CliRunner
from doc_files import DOCS

from hashlife.cli import _commands
from hashlife.cli._commands import load_command
from hashlife.player import COMMANDS

STORED = Path(__file__).parent / "stored" / "surface.txt"
STORED_MODULES = STORED.with_name("modules.txt")
MODULES = ["hashlife", "hashlife.dense", "hashlife.picture", "hashlife.player", "hashlife.plugins"]
OPERATORS = {"__and__", "__bool__", "__call__", "__contains__", "__or__", "__sub__", "__xor__"}


def parameters(name, function):
    """A line for each, so that adding an optional one breaks nothing."""
    yield name
    listed = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    yield f"{name} needs {[each.name for each in listed if each.default is each.empty]}"
    for position, each in enumerate(listed):
        if not each.name.startswith("_"):
            place = "keyword" if each.kind is each.KEYWORD_ONLY else position
            is_plain = isinstance(each.default, int | float | str | None)
            yield f"{name}({each.name}) {place}" + (f" = {each.default!r}" if is_plain else "")


def members(name, value):
    if inspect.isfunction(value):
        yield from parameters(name, value)
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield from (f"{name} is a {base.__name__}" for base in value.__mro__[:-3])
    elif inspect.isclass(value):
        if attrs.has(value) and name.rpartition(".")[2] not in ("Pattern", "Rule", "Rect", "Grid"):
            yield name  # a result: users read these, and fields may be added
        else:
            yield from parameters(name, value)
        for member in dir(value):
            if member in OPERATORS & set(vars(value)) or not member.startswith("_"):
                found = getattr(value, member)
                is_ours = inspect.isfunction(found) or inspect.ismethod(found)
                yield from parameters(f"{name}.{member}", found) if is_ours else [f"{name}.{member}"]
    else:
        yield name


def surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            yield from members(f"{module.__name__}.{name}", getattr(module, name))
    for name in (*_commands.COMMANDS, "view"):
        program = "hashlife-view" if name == "view" else f"hashlife {name}"
        yield program
        for option in load_command(name).params:
            if isinstance(option, click.Option):
                yield from (f"{program} {flag}" for flag in option.opts + option.secondary_opts)
    yield from (f"player command {command.name}" for command in COMMANDS)
    yield from json_keys()


def json_keys():
    lines = {
        "run": "glider",
        "bench": "glider -g 16",
        "identify": "glider",
        "census": "glider",
        "find": "glider glider",
        "series": "glider -g 4",
        "search": "--soups 2 --workers 1 --symmetry C1",
        "split": "glider",
        "patterns": "",
        "frontends": "",
    }
    for name, line in lines.items():
        result = CliRunner().invoke(load_command(name), [*line.split(), "--json"], catch_exceptions=False)
        yield from keys_of(f"hashlife {name} --json ", json.loads(result.stdout))


def keys_of(prefix, value):
    if isinstance(value, list) and value:
        yield from keys_of(prefix, value[0])
    elif isinstance(value, dict):
        for key in value:
            if not re.match(r"x[spq]\d+_", key):  # an apgcode is data
                yield f"{prefix}.{key}"
                yield from keys_of(f"{prefix}.{key}", value[key])


def test_nothing_promised_has_changed_and_nothing_new_is_unlisted():
    promised, offered = set(STORED.read_text().splitlines()), set(surface())
    assert sorted(promised - offered) == [], "these were promised"
    assert sorted(offered - promised) == [], "these are new: add them if they are meant to be public for good"


def test_the_reference_has_every_public_name():
    text = "".join(page.read_text("utf-8") for page in DOCS.glob("reference*.md"))
    public = {f"{module}.{name}" for module in MODULES for name in import_module(module).__all__}
    assert set(re.findall(r"^::: (.+)", text, re.MULTILINE)) == public


def modules():
    """Each public class and function, and the module that a pickle would name for it now."""
    for module in map(import_module, MODULES):
        for name in module.__all__:
            if inspect.isclass(value := getattr(module, name)) or inspect.isfunction(value):
                yield f"{module.__name__}.{name} {value.__module__}"


def test_every_module_that_a_pickle_may_name_still_has_the_same_thing():
    lines = STORED_MODULES.read_text().splitlines()
    assert sorted(set(modules()) - set(lines)) == [], "these are new or have moved: add them"
    for public, home in map(str.split, lines):
        module, _, name = public.rpartition(".")
        assert getattr(import_module(home), name) is getattr(import_module(module), name)


if __name__ == "__main__":
    for path, lines in (STORED, surface()), (STORED_MODULES, modules()):
        path.write_text("".join(f"{line}\n" for line in sorted({*path.read_text().splitlines(), *lines})))
