"""A real notebook, run by a real kernel."""

import json
import os
import sys
from importlib import import_module

import pytest
from notebook_pages import Page, frames_in

CELLS = [
    "import hashlife\nglider = hashlife.load('glider').replace(name='<b>$x$</b>')\nglider",
    "hashlife.play(glider)",
    "hashlife.identify(glider)",
    "hashlife.census(glider)",
    "hashlife.series(glider, 8)",
    "hashlife.series(glider, 4 * 10**30, samples=2).to_pandas()",
]


@pytest.fixture
def client(tmp_path, monkeypatch):
    """A client whose kernel is this Python, with none of the user's settings."""
    need = import_module if os.environ.get("HASHLIFE_REQUIRE_PROGRAMS") == "1" else pytest.importorskip
    nbclient, nbformat, *_ = map(need, ["nbclient", "nbformat", "ipykernel", "pandas"])
    for variable in "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR":
        monkeypatch.setenv(variable, str(tmp_path))
    kernel = tmp_path / "kernels" / "tested"
    kernel.mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(
        json.dumps({"argv": command, "display_name": "", "language": "python"})
    )
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    return nbclient.NotebookClient(notebook, kernel_name="tested", timeout=120)


def test_every_result_shows_itself(client):
    outputs = [
        output for cell in client.execute(cwd=os.environ["IPYTHONDIR"]).cells for output in cell.outputs
    ]
    assert [output.output_type for output in outputs] == ["execute_result"] * len(CELLS)
    *ours, frame = (Page(output.data["text/html"]) for output in outputs)
    assert all("<b>$x$</b>" in "".join(page.literal) for page in ours)
    assert [len({each.tobytes() for each in frames_in(page.file())}) for page in ours] == [1, 4, 4, 1, 1]
    assert ["speed", "c/4 diagonal"] in ours[2].rows
    assert ["1", "glider", "xq4_153"] in ours[3].rows
    assert str(10**30) in frame.rows[-1]
