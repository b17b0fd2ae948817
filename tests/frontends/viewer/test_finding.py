import numpy as np
from frontends.viewer.screen import BOTTOM, LEFT, PICTURE, THEME, button, has_message, showing, where
from life_facts import GLIDER

SEARCH = 1200, 69
GOT_IT = LEFT + 526, BOTTOM - 84


def has_card(rows):
    return lambda pixels: where(pixels[PICTURE][rows, :200], THEME.panel).sum() > 5000


def test_the_hint_is_closed_for_good_and_a_button_identifies(open_window, tmp_path):
    has_hint, has_findings = has_card(slice(-100, None)), has_card(slice(120))
    window = open_window("glider", is_new_user=True)
    window.expect_pixels(has_hint)
    window.click(GOT_IT)
    assert not has_findings(window.expect_pixels(lambda pixels: not has_hint(pixels)))
    assert (tmp_path / "hint-seen").exists()
    window.click(button("Identify"))
    window.expect_pixels(has_findings)


def test_commands_and_plugins_are_found_by_name(open_window, tmp_path):
    (tmp_path / "commands").mkdir()
    (tmp_path / "commands" / "broken.py").write_text("def command(context): return 1 / 0")
    window = open_window("glider")

    def answer(text):
        window.expect_pixels(lambda pixels: not where(pixels[PICTURE], THEME.cell).any())
        window.xdotool(f"type {text}")
        window.xdotool("key Return")

    window.click(SEARCH)
    answer("mirror")
    window.expect_pixels(showing(np.fliplr(GLIDER)))
    window.xdotool("key slash")
    answer("broken")
    window.expect_pixels(has_message)
    (tmp_path / "commands" / "repeat.py").write_text(
        "def command(context):\n"
        "    open('asking', 'w').close()\n"
        "    return context.pattern | context.pattern.shift(context.ask('How far?', int), 0)"
    )
    window.xdotool("key ctrl+p")
    answer("repeat")
    window.expect((tmp_path / "asking").exists, bool)
    answer("3")
    window.expect_pixels(showing(np.hstack([np.fliplr(GLIDER)] * 2)))
    window.xdotool("key z")
    window.expect_pixels(showing(np.fliplr(GLIDER)))
