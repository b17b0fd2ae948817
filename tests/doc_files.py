"""The files that a page of the docs shows, each as its name in backticks, a colon and a block of code."""

import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def files_in(page):
    return dict(re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL))


def installed_from(page, folder):
    """The folder that pip has installed the page's package in."""
    source, target = folder / "source", folder / "target"
    source.mkdir()
    for name, text in files_in(page).items():
        (source / name).write_text(text)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", target, source], check=True)
    return target
