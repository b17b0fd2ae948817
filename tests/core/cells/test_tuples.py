"""Trees that are made from tuples, held to Python's sets."""

from hypothesis import given, strategies as st
from tree_samples import near

from hashlife import Pattern, Rect

offsets = st.sampled_from([0, 32, -1000, 2**31, -(2**63), 2**200 + 5])
cell_sets = st.builds(
    lambda cells, dx, dy: {(x + dx, y + dy) for x, y in cells},
    st.sets(st.tuples(near, near)),
    offsets,
    offsets,
)


@given(cell_sets, cell_sets)
def test_cells_population_and_box(first, second):
    cells = first | second
    pattern = Pattern(cells)
    assert sorted(pattern.cells()) == sorted(cells)
    assert pattern.population == len(cells)
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    box = Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) if cells else None
    assert pattern.bbox == box


def test_cells_that_come_in_no_order():
    """More leaves than a builder keeps open, so each is sealed and opened again."""
    cells = [(32 * column + lap, 32 * (column % 7)) for lap in range(3) for column in range(3000)]
    assert set(Pattern(cells).cells()) == set(cells)
