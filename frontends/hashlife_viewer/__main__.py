"""`python -m hashlife_viewer` is `hashlife-view`, for where Python's scripts are not on the PATH."""

from hashlife.cli import view_main

if __name__ == "__main__":
    view_main()
