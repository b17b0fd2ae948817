import hashlib

import pytest

import hashlife
from hashlife import Engine, Pattern

# From python-lifelib's hashsoup: the populations of "k_example0" and "l_example17" at generations 0, 10, 100.
POPULATIONS = {
    "C1": ([125, 112, 73], [137, 67, 26]),
    "C2_1": ([250, 216, 48], [273, 126, 44]),
    "C2_2": ([250, 212, 40], [274, 126, 44]),
    "C2_4": ([250, 214, 264], [274, 138, 56]),
    "C4_1": ([484, 212, 276], [517, 292, 336]),
    "C4_4": ([500, 216, 16], [548, 284, 284]),
    "D2_+1": ([245, 184, 212], [263, 158, 62]),
    "D2_+2": ([250, 176, 158], [274, 114, 54]),
    "D2_x": ([119, 78, 22], [130, 56, 74]),
    "D4_+1": ([478, 302, 60], [503, 250, 234]),
    "D4_+2": ([490, 296, 28], [526, 268, 208]),
    "D4_+4": ([500, 252, 116], [548, 196, 56]),
    "D4_x1": ([484, 316, 316], [517, 236, 208]),
    "D4_x4": ([500, 244, 208], [548, 168, 192]),
    "D8_1": ([456, 208, 0], [477, 308, 408]),
    "D8_4": ([476, 256, 40], [520, 128, 64]),
    "8x32": ([125, 72, 92], [137, 119, 219]),
    "4x64": ([125, 64, 61], [137, 75, 56]),
    "2x128": ([125, 120, 179], [137, 153, 163]),
    "1x256": ([125, 135, 72], [137, 106, 108]),
}


def defined_cells(text, symmetry):
    """A soup as a union of sets, straight from its definition."""
    bits = f"{int(hashlib.sha256(text.encode()).hexdigest(), 16):0256b}"
    width = int(symmetry.partition("x")[2]) if symmetry[0].isdigit() else 16
    plain = {(place % width, place // width) for place, bit in enumerate(bits) if bit == "1"}
    if symmetry == "C1" or width != 16:
        return plain
    transposed = {(y, x) for x, y in plain}
    upper = {cell for x, y in plain if x >= y for cell in ((x, y), (y, x))}
    lower = {cell for x, y in plain if x <= y for cell in ((x, y), (y, x))}
    if symmetry == "D2_x":
        return upper
    if symmetry.startswith("D2_+"):
        return plain | {(x, 1 - int(symmetry[-1]) - y) for x, y in plain}
    a, b = {
        "C2_": (transposed if symmetry == "C2_2" and not text.startswith("l_") else plain, set()),
        "C4_": (plain, transposed),
        "D4_+": (plain, plain),
        "D4_x": (upper, lower),
        "D8_": (upper, upper),
    }[symmetry[:-1]]
    dx, dy = {"1": (0, 0), "2": (-1, 0), "4": (-1, -1)}[symmetry[-1]]
    return a | {(dx - x, dy - y) for x, y in a} | {(dx - x, y) for x, y in b} | {(x, dy - y) for x, y in b}


def at_origin(cells):
    xs, ys = zip(*cells, strict=True)
    return {(x - min(xs), y - min(ys)) for x, y in zip(xs, ys, strict=True)}


@pytest.mark.parametrize("symmetry", POPULATIONS)
def test_soups_evolve_as_lifelibs_do(symmetry):
    soups = Pattern.catagolue_soup("k_example0", symmetry), Pattern.catagolue_soup("l_example17", symmetry)
    found = tuple([soup.advance(n).population for n in (0, 10, 100)] for soup in soups)
    assert found == POPULATIONS[symmetry]


@pytest.mark.parametrize("symmetry", POPULATIONS)
@pytest.mark.parametrize("text", ["", "k_a7", "l_a7", "é生", "286"])  # the last one's hash starts with a zero
def test_the_cells_are_those_of_the_definition(text, symmetry):
    assert at_origin(Pattern.catagolue_soup(text, symmetry).cells()) == at_origin(
        defined_cells(text, symmetry)
    )


def test_the_corner_is_at_the_origin_unless_a_grid_centres_it():
    assert set(Pattern.catagolue_soup("a").cells()) == defined_cells("a", "C1")
    assert Pattern.catagolue_soup("a", "D8_1").bbox == hashlife.Rect(0, 0, 31, 31)
    assert set(Pattern.catagolue_soup("a", "D8_4", "B3/S23:T32,32").cells()) == defined_cells("a", "D8_4")
    with pytest.raises(hashlife.RuleError, match="grid"):
        Pattern.catagolue_soup("a", "D8_4", "B3/S23:T20,20")


def test_under_generations_every_cell_is_alive():
    engine = Engine()
    soup = Pattern.catagolue_soup("a", rule="345/2/4", engine=engine)
    assert soup.engine is engine
    assert soup == Pattern(defined_cells("a", "C1"), "345/2/4")


def test_bytes_that_were_not_utf_8_are_hashed_as_they_came():
    first_byte = hashlib.sha256(b"caf\xe9").digest()[0]
    soup = Pattern.catagolue_soup(b"caf\xe9".decode(errors="surrogateescape"))
    assert "".join(str(soup.state(x, 0)) for x in range(8)) == f"{first_byte:08b}"


@pytest.mark.parametrize("symmetry", ["c1", "", "D8_2", None])
def test_an_unknown_symmetry_is_told_the_known_ones(symmetry):
    with pytest.raises(hashlife.ArgumentError, match=f"no symmetry '{symmetry}'") as refusal:
        Pattern.catagolue_soup("a", symmetry)
    assert set(str(refusal.value).partition("one of ")[2].split(", ")) == set(POPULATIONS)


def test_a_text_that_cannot_be_hashed():
    with pytest.raises(hashlife.ArgumentError, match=r"'\\ud800' is half of a surrogate pair"):
        Pattern.catagolue_soup("a\ud800")
    with pytest.raises(TypeError, match="must be a str, not int"):
        Pattern.catagolue_soup(7)
