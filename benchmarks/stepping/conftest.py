import functools

import pytest

import hashlife


@pytest.fixture(scope="session")
def soup_file(tmp_path_factory):
    """`soup_file(side)` gives an RLE file of a square soup of Life, and the same file each time."""
    folder = tmp_path_factory.mktemp("soups")

    @functools.cache
    def write(side):
        path = folder / f"soup-{side}.rle"
        hashlife.save(hashlife.Pattern.soup(side, side, seed=1, engine=hashlife.Engine()), path)
        return path

    return write
