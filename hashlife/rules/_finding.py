"""Finding the rule that a name means: in a pattern, in the user's folders, built in, or in Golly's."""

import functools
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from hashlife._support.errors import HashlifeError, RuleError
from hashlife._support.text import printable, quoted
from hashlife.rules._places import (
    MAX_NAME_LENGTH,
    RULE_SUFFIXES,
    RulePlace,
    RuleText,
    check_rule_length,
    file_stem,
    folder_place,
    read_rule_text,
    safe_name,
)
from hashlife.rules._transition import Transition
from hashlife.rules.families import parse_transition
from hashlife.rules.families.built_in import built_in


def find_transition(name: str, places: Sequence[RulePlace]) -> Transition | None:
    """The transition with this name, from the first place that has one. `places` come before all others."""
    if not _can_be_a_file(name):
        return built_in(name)
    users, gollys = [*places, *_users_places()], _gollys_places()
    everywhere = users + gollys
    return _first(name, users, everywhere) or built_in(name) or _first(name, gollys, everywhere)


def refusal(text: str, name: str, fault: RuleError | None, places: Sequence[RulePlace]) -> RuleError:
    """The error for a rule that was not found. `fault` is what is wrong with its name as a notation."""
    from hashlife.rules.notations._unsupported import why_unsupported

    if name.startswith("@rule"):
        return RuleError("a stored rule is damaged, or is from a later version of this program")
    reason = why_unsupported(text) or fault
    cause = str(reason or "no rule has this name")
    may_be_meant_as_name = any(map(str.isalpha, name)) and set(name).isdisjoint("/,|")
    if _can_be_a_file(name) and (may_be_meant_as_name or not reason):
        cause += f"; {file_stem(name)}.rule was looked for in {_places_tried(places)}"
    return RuleError(f"rule {quoted(text)}: {cause}")


def _can_be_a_file(name: str) -> bool:
    return 0 < len(name) <= MAX_NAME_LENGTH and not name.startswith("@") and name.isprintable()


def _places_tried(places: Sequence[RulePlace]) -> str:
    users = [place.description for place in (*places, *_users_places())]
    unset = [] if _users_places() else ["HASHLIFE_RULES (not set)"]
    gollys = [place.description for place in _gollys_places()]
    return printable(", ".join(dict.fromkeys([*users, *unset, "the built-in rules", *gollys])))


def load_transition(path: str) -> Transition:
    """The transition in a file, named after the file."""
    folder, file_name = os.path.split(path)
    stem, suffix = os.path.splitext(file_name)
    places = [folder_place(folder), *_users_places(), *_gollys_places()]
    return _from_file(stem, suffix.lower(), read_rule_text(path), places)


def text_to_embed(transition: Transition) -> str | None:
    """The text of the transition's file, or None if it has none or its name finds it in Golly's own."""
    text = transition.whole_text()
    if text is None:
        return None
    own = [folder_place(folder) for folder in gollys_own_folders()]
    with suppress(HashlifeError):  # a faulty file of that name is not this rule
        found = _first(transition.name, own, own), find_transition(transition.name, ())
        if all(each and each.key == transition.key for each in found):
            return None
    return text


def rule_folders() -> list[str]:
    """The folders in which any name is looked for, in order."""
    return [place.description for place in (*_users_places(), *_gollys_places())]


def _users_places() -> list[RulePlace]:
    folders = os.environ.get("HASHLIFE_RULES", "").split(os.pathsep)
    return [folder_place(os.path.expanduser(folder)) for folder in folders if folder]


def _gollys_places() -> list[RulePlace]:
    return [folder_place(folder) for folder in (gollys_user_folder(), *gollys_own_folders())]


def gollys_user_folder() -> str:
    """Where Golly puts the rules that its user adds."""
    folders = {
        "darwin": "~/Library/Application Support/Golly/Rules",
        "win32": r"%APPDATA%\Golly\Rules",
    }
    return os.path.expanduser(os.path.expandvars(folders.get(sys.platform, "~/.golly/Rules")))


def gollys_own_folders() -> list[str]:
    """Where the rules that come with Golly may be. On macOS and Windows its folder has its version's name."""
    parents = {
        "darwin": ["/Applications", os.path.expanduser("~/Applications")],
        "win32": [os.path.expandvars(name) for name in ("${ProgramFiles}", "${LOCALAPPDATA}/Programs")],
    }
    if sys.platform not in parents:
        return ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"]
    folders = []
    for parent in parents[sys.platform]:
        with suppress(OSError):
            names = [name for name in os.listdir(parent) if name.lower().startswith("golly")]
            folders += [
                os.path.join(parent, name, "Rules") for name in sorted(names, key=str.lower, reverse=True)
            ]
    return folders


def _first(name: str, places: Sequence[RulePlace], everywhere: Sequence[RulePlace]) -> Transition | None:
    """The transition in the first of `places` that has a file of this name.

    The file that it shares colours with is looked for `everywhere`.
    """
    stem = file_stem(name)
    for place in places:
        for suffix in RULE_SUFFIXES:
            if (file := place.read(stem + suffix)) and not _is_only_for_looks(name, suffix, file):
                return _from_file(stem, suffix, file, everywhere)
    return None


def _is_only_for_looks(name: str, suffix: str, file: RuleText) -> bool:
    """Whether the file has no rule, and so only gives Golly the colours or icons of a built-in one."""
    from hashlife.rules.files._sections import TABLE, TREE, sections_of

    return (
        suffix == ".rule"
        and built_in(name) is not None
        and sections_of(file).keys().isdisjoint((TABLE, TREE))
    )


def _from_file(stem: str, suffix: str, file: RuleText, places: Sequence[RulePlace]) -> Transition:
    """The transition in a file. One named like Foo-Bar may take colours and names from Foo-shared.rule."""
    check_rule_length(len(file.text), file.origin)
    prefix = stem.rpartition("-")[0]
    shared = (place.read(f"{prefix}-shared.rule") for place in places if prefix)
    return _made_once(_name_for(stem), suffix, file, next(filter(None, shared), None))


@functools.lru_cache(maxsize=16)  # by the text, so an edited file is made afresh
def _made_once(name: str, suffix: str, file: RuleText, shared: RuleText | None) -> Transition:
    from hashlife.rules.families._from_file import FromFile
    from hashlife.rules.files._sections import TABLE, TREE, sections_of

    heading = {".table": TABLE, ".tree": TREE}.get(suffix)
    if heading and heading not in sections_of(file):  # an old file is one section with no heading
        file = RuleText(f"{heading}\n{file.text}", file.origin, file.first_line - 1)
    return FromFile(name, file, shared)


def _name_for(stem: str) -> str:
    """The name of a file's rule, which a pattern's header can hold and which does not read as a notation."""
    name = safe_name(stem)
    with suppress(RuleError):
        if parse_transition(name):
            return f"{name[: MAX_NAME_LENGTH - 5]}_rule"
    return name
