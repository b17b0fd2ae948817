"""A question that the user answers by typing one line."""

import attrs

_MAX_LENGTH = 200


@attrs.frozen(kw_only=True)
class Prompt:
    """What to show: the question, a hint, the text typed so far, and why it was refused, if it was."""

    label: str
    hint: str
    text: str = ""
    error: str = ""


def edited(prompt: Prompt, key: str) -> Prompt:
    """The prompt after one key."""
    character = " " if key == "space" else key
    if key == "backspace":
        return attrs.evolve(prompt, text=prompt.text[:-1], error="")
    if len(character) != 1 or not character.isprintable():
        return prompt
    if len(prompt.text) >= _MAX_LENGTH:
        return attrs.evolve(prompt, error=f"The box holds {_MAX_LENGTH} characters")
    return attrs.evolve(prompt, text=prompt.text + character, error="")
