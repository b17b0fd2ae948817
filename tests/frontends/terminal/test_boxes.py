"""Typing in boxes, and choosing from their lists."""

import pytest

import hashlife

UP, DOWN, LEFT, HOME, END, DELETE = "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[H", "\x1b[F", "\x1b[3~"
SHIFT_UP, SHIFT_HOME, CTRL_LEFT, CTRL_S = "\x1b[1;2A", "\x1b[1;2H", "\x1b[1;5D", "\x13"


def test_a_box_shows_its_cursor_and_selection_in_any_text_even_without_colour(start):
    console = start("glider", size=(40, 12), NO_COLOR="1", LC_ALL="C.UTF-8")
    console.until("Q Quit")
    console.after("g12 345", "Go to generation: 12 345█")
    console.after(CTRL_LEFT, lambda: console.reversed_text == "3")
    console.after(SHIFT_HOME, lambda: console.reversed_text == "12 ")
    console.after(f"{DELETE}{END}6", "Go to generation: 3456█")
    console.after("日本語" * 20 + "終", lambda: "語終█" in console.text and ": …" in console.text)
    console.after(LEFT, lambda: console.reversed_text == "終")
    console.after(HOME, lambda: ": 3456日" in console.text and console.reversed_text == "3")
    console.escape("Go to")
    console.after(f"oblok{LEFT}c", lambda: "Filter: block" in console.text and console.reversed_text == "k")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_boxes_list_commands_earlier_answers_rules_and_folders(start, tmp_path, size):
    def line_with(text):
        return next((line for line in console.screen.display if text in line), "")

    (tmp_path / "guns").mkdir()
    console = start("glider", size=size)
    console.until("Q Quit")
    console.after("/", " 1 to ")
    console.after("select all", lambda: line_with("> Select all").endswith(" A "))
    console.after("\r", "Selection 3x3")
    console.after("/rewind selection", "> Rewind selection")
    assert "Ctrl+" not in line_with("> Rewind selection")
    console.escape("Find a command")

    console.after(f"g8\rg20\rg{UP}", "> 20")
    assert console.text.index("   8 ") < console.text.index("> 20")
    console.after(f"{UP}\r", " 8  Pop")

    console.after("r", lambda: console.reversed_text == "B3/S23")
    console.after("highl", "HighLife")
    console.escape("Rule:")
    console.after(f"/save as\r{tmp_path}/g", "guns/")


def test_the_notes_are_edited_in_three_fields_and_saved(start, tmp_path):
    path = tmp_path / "row.rle"
    path.write_text("#N Row\n#O Ann\n#C first\nx = 3, y = 1\n3o!")
    console = start(str(path), size=(40, 12))
    console.until("Q Quit")
    console.after("I", lambda: console.reversed_text == "Row" and "Comments: first" in console.text)
    assert "Ctrl+S" in console.text
    lines = [f"line {number}" for number in range(9)]
    console.after("Blinker\t\t\r" + "\r".join(lines), "line 8█")
    console.after(f"{LEFT}{SHIFT_UP}", lambda: console.reversed_text == "7line ")
    console.after(CTRL_S, "Blinker*")
    console.after(CTRL_S, "Saved")
    saved = hashlife.load(path)
    assert (saved.name, saved.author, list(saved.comments)) == ("Blinker", "Ann", ["first", *lines])
