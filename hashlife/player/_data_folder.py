"""Where the player keeps the user's own files."""

import os
from pathlib import Path


def data_folder() -> Path:
    import platformdirs

    return Path(
        os.environ.get("HASHLIFE_DATA_DIR") or platformdirs.user_data_dir("hashlife", appauthor=False)
    )
