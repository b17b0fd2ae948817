import zipfile

import pytest

from hashlife import Pattern, load
from hashlife.cli import view_main
from hashlife.dense import DenseLife


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """Run `hashlife-view` as far as the player that it would hand to a frontend."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    players = []
    monkeypatch.setattr("hashlife.cli.running._view.play", lambda player, frontend: players.append(player))

    def call(line):
        with pytest.raises(SystemExit) as stopped:
            view_main(line.split())
        return stopped.value.code or players[-1]

    yield call
    for player in players:
        player.close()


def test_a_zip_with_several_patterns_opens_the_picker_unless_there_are_options_for_one(
    opened, tmp_path, capsys
):
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        archive.writestr("one.rle", "3o!")
        archive.writestr("two.rle", "x = 2, y = 1, rule = LifeHistory\nAB!")
    assert [entry.title for entry in opened(f"{tmp_path}/both.zip").picker.entries[:2]] == [
        "one.rle",
        "two.rle",
    ]
    assert opened(f"{tmp_path}/both.zip/two.rle").pattern.to_array().tolist() == [[1, 2]]
    assert opened(f"{tmp_path}/both.zip -g 5") == 1
    assert "2 patterns" in capsys.readouterr().err


def test_alone_it_opens_the_picker(opened):
    assert opened("").picker is not None
    assert opened("glider").picker is None


@pytest.mark.parametrize(("size", "start"), [(1, "R"), (2, "r"), (31, "R"), (38, "L"), (51, "l")])
def test_a_wrapped_grid_ends_where_the_oracle_does(opened, size, start):
    player = opened(f"{size} 200 {start}")
    first, rule = player.pattern, f"B3/S23:T{size},{size}"
    assert (str(first.rule), first.generation, player.is_running) == (rule, 0, True)
    box = player.border
    oracle = DenseLife(first.to_array(box), rule, x=box.x, y=box.y)
    oracle.advance(200)
    player.wait()
    assert player.pattern.generation == 200
    assert player.pattern == Pattern.from_array(oracle.array, rule, x=oracle.x, y=oracle.y)


def test_the_gun_fires_on_the_smallest_grid_allowed(opened):
    fired = opened("38 0 L").pattern.advance(30)
    assert fired.to_array().tolist() == load("gosper").advance(30).to_array().tolist()


def test_the_seed_in_the_title_repeats_a_run(opened):
    first = opened("30 5 R").pattern
    assert opened(f"30 5 R --seed {first.name.split()[-1]}").pattern == first
    assert opened("30 5 R --seed other").pattern != first


def test_a_wrapped_grid_takes_a_rule(opened):
    assert str(opened("9 5 R --rule B36/S23").pattern.rule) == "B36/S23:T9,9"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 5 R", "SIZE must be a whole number from 1 up, not '0'"),
        ("-100 5 R", "SIZE must be a whole number from 1 up, not '-100'"),
        ("2.5 5 R", "SIZE must be"),
        ("100 -5 R", "ITERATIONS must be a whole number from 0 up, not '-5'"),
        ("100 many R", "ITERATIONS must be"),
        ("100 5 X", "R (random cells) or L"),
        ("37 5 L", "at least 38"),
        ("1e6 5 R", "at most"),
        ("2^20000 5 L", "2,000,000,000"),
        ("50 5 L --seed 1", "--seed goes with R"),
        ("50 5 R --rule B3/S23:T8,8", "SIZE sets the grid"),
    ],
)
def test_a_bad_grid_is_explained_in_one_line(opened, capsys, line, cause):
    assert opened(line) == 1
    (error,) = capsys.readouterr().err.splitlines()
    assert cause in error


@pytest.mark.parametrize("line", ["100 500", "--bogus", "glider -x", "glider --seed 1", "-g 5", "9 9 R -g 5"])
def test_wrong_usage(opened, line):
    assert opened(line) == 2


@pytest.mark.parametrize(
    ("cores", "option", "threads"), [(1, "", 1), (2, "", 1), (8, "", 7), (2, "--threads 2", 2)]
)
def test_a_core_is_left_for_drawing(opened, monkeypatch, cores, option, threads):
    monkeypatch.setattr("hashlife.cli.running._view.usable_cores", lambda: cores)
    assert opened(f"glider {option}").pattern.engine.threads == threads


@pytest.mark.parametrize(("iterations", "last"), [(1, 1), (20, 20), (500, 500), (0, 100)])
def test_the_timeline_ends_where_the_run_does(opened, iterations, last):
    player = opened(f"10 {iterations} R")
    player.wait()
    assert (player.timeline.last, player.timeline.position) == (last, 1 if iterations else 0)


def test_the_picker_says_when_it_lists_the_bundled_patterns(opened):
    player = opened("")
    assert player.picker.shows_bundled
    player.press("tab")
    assert not player.picker.shows_bundled


def test_a_file_keeps_its_name(opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "My_gun.rle").write_text("3o!")
    player = opened("My_gun.rle")
    player.press("z")  # there is no opening to undo
    player.press("ctrl+shift+s")
    assert player.title == "My_gun.rle - generation 0"
    assert f"saves {tmp_path / 'My_gun.rle'}." in player.prompt.hint


@pytest.mark.parametrize("keys", [[], ["ctrl+q"]], ids=["a frame is printed", "the user quits"])
def test_what_was_left_out_is_the_message_and_is_printed_only_if_unseen(tmp_path, monkeypatch, capsys, keys):
    def frontend(player):
        player.wait()
        messages.append(player.message)
        for key in keys:
            player.press(key)

    messages = []
    monkeypatch.setattr("hashlife.plugins._load", lambda name: frontend)
    (tmp_path / "two.rle").write_text("x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n")
    with pytest.raises(SystemExit) as stopped:
        view_main([str(tmp_path / "two.rle"), "-g", "4"])
    assert not stopped.value.code
    assert "two.rle" in messages[0]
    assert capsys.readouterr().err == ("" if keys else f"hashlife: warning: {messages[0]}\n")
