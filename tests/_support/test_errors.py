import subprocess
import sys

import pytest

ROUND_TRIP = """
import pickle, hashlife, tblib.pickling_support
tblib.pickling_support.install()
for name in hashlife.__all__:
    kind = getattr(hashlife, name)
    if isinstance(kind, type) and issubclass(kind, hashlife.HashlifeError):
        try:
            raise kind("why")
        except hashlife.HashlifeError as error:
            tblib.pickling_support.install(error)
            print(repr(pickle.loads(pickle.dumps(error))))
"""


def test_errors_come_back_from_a_dask_worker():
    """Dask pickles them with tblib, which changes the whole process."""
    pytest.importorskip("tblib")
    lines = subprocess.check_output([sys.executable, "-c", ROUND_TRIP], text=True).split()
    assert {"MemoryLimitError('why')", "FileError('why')", "Cancelled('why')"} <= set(lines)
