"""Zip archives that are made in memory."""

import io
import zipfile


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    """The bytes of a zip that has each of these contents under its name."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", compression) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()
