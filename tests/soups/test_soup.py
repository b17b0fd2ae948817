import subprocess
import sys

import numpy as np
import pytest

from hashlife import Pattern, Rule, loads
from hashlife._catagolue import SYMMETRIES
from hashlife.soups._soup import make_soup, soup_cells, soup_word


@pytest.mark.parametrize("symmetry", [None, *SYMMETRIES])
@pytest.mark.parametrize("seed", ["k_%d", "l_", "é\udcff"])
def test_every_form_of_a_soup_has_the_cells_that_pattern_gives(seed, symmetry):
    numbers = range(8, 13)
    width, height, cells = soup_cells(seed, symmetry, numbers)
    boxes = np.frombuffer(cells, np.uint8).reshape(len(numbers), height, width)
    for number, box in zip(numbers, boxes, strict=True):
        if symmetry is None:
            expected = Pattern.soup(16, 16, seed=f"{seed}:{number}")
        else:
            expected = Pattern.catagolue_soup(f"{seed}{number}", symmetry)
        assert Pattern.from_array(box) == expected
        assert make_soup(Rule.conways_life(), seed, number, symmetry=symmetry) == expected
        assert loads(soup_word(seed, symmetry, number)) == expected
    assert soup_cells(seed, symmetry, range(0)) == (width, height, b"")


@pytest.mark.parametrize("symmetry", [None, "C1"])
def test_soups_that_need_no_mirror_need_no_numpy(symmetry):
    program = (
        "import sys; from hashlife.soups._soup import soup_word; "
        f"soup_word('a', {symmetry!r}, 0); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
