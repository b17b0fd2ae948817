"""The first-time hint, the help, and the user's own commands."""

import pytest
from life_facts import GLIDER

END = "\x1b[F"


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_hint_hides_no_cells_and_shows_until_it_is_closed(start, data_folder, size):
    console = start("glider", size=size, is_new_user=True)
    console.until("Q Quit")
    assert all(word in console.text for word in ("Born", "Survives", "2 or 3", "Dies", "Esc Close"))
    assert console.reversed_text == ".OO"
    assert len(console.spots()) in (GLIDER.sum(), 4 * GLIDER.sum())
    console.escape("Born")
    assert (data_folder / "hint-seen").exists()


def test_a_printed_frame_has_no_hint(start, data_folder):
    console = start("glider", is_new_user=True, TERM="dumb")
    assert console.finish() == 0
    assert console.output == b".O.\r\n..O\r\nOOO\r\nGlider - generation 0, population 5\r\n"
    assert not (data_folder / "hint-seen").exists()


def test_a_plugin_is_in_the_help_and_runs_from_the_list(start, data_folder):
    (data_folder / "commands").mkdir(parents=True)
    script = 'def command(context):\n    return f"It has {context.pattern.population} cells"\n'
    (data_folder / "commands" / "count_cells.py").write_text(script)
    console = start("glider")
    console.until("Q Quit")
    console.after(f"h{END}", "/            Count cells")
    console.escape("Count cells")
    console.after("/count cells\r", "It has 5 cells")
