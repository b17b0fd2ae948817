"""`python -m hashlife` is the `hashlife` command, for where Python's scripts are not on the PATH."""

from hashlife.cli import main

if __name__ == "__main__":
    main()
