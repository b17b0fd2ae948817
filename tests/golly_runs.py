"""Running bgolly. For an array of states the RLE is read and written here, to test nothing but rules."""

import re
import subprocess

GOLLYS_RULES = "/usr/share/golly/Rules"
SYMBOLS = [".", *(prefix + letter for prefix in ["", *"pqrstuvwxy"] for letter in "ABCDEFGHIJKLMNOPQRSTUVWX")]
STATES = {"b": 0, "o": 1} | {symbol: state for state, symbol in enumerate(SYMBOLS)}


def from_corner(states):
    """bgolly does not write the position."""
    left, top = (min((cell[axis] for cell in states), default=0) for axis in (0, 1))
    return {(x - left, y - top): state for (x, y), state in states.items()}


def states_of(oracle):
    return from_corner({(x, y): int(oracle.array[y - oracle.y, x - oracle.x]) for x, y in oracle.cells()})


def read_body(body):
    states, x, y = {}, 0, 0
    for digits, symbol in re.findall(r"(\d*)([p-y]?[A-X]|[bo.$])", body.replace("\n", "")):
        count = int(digits or 1)
        if symbol == "$":
            x, y = 0, y + count
        else:
            states |= {(x + step, y): STATES[symbol] for step in range(count) if STATES[symbol]}
            x += count
    return from_corner(states)


def run_file_in_golly(program, algorithm, before, generation, after, *, rules=None):
    """Has bgolly run the file `before` up to a generation and write `after`. `rules` is a folder."""
    options = ["-a", algorithm, "-s", f"{rules or GOLLYS_RULES}/", "-m", str(generation), "-i", "1"]
    subprocess.run([program, *options, "-o", after, before], capture_output=True, check=True, timeout=60)


def run_in_golly(program, folder, algorithm, rule, array, generations, x=0, y=0, start=0):
    """The states after so many generations, from their corner, and bgolly's spelling of the rule."""
    symbols = "bo" if algorithm == "QuickLife" else SYMBOLS
    body = "$\n".join("".join(symbols[state] for state in row) for row in array)
    before, after = folder / "before.rle", folder / "after.rle"
    header = f"#CXRLE Pos={x},{y} Gen={start}\nx = {len(array[0])}, y = {len(array)}, rule = {rule}"
    before.write_text(f"{header}\n{body}!\n")
    after.unlink(missing_ok=True)
    run_file_in_golly(program, algorithm, before, start + generations, after)
    spelling, body = re.search(r"rule = (\S+)\n(.*)", after.read_text(), re.DOTALL).groups()
    return read_body(body), spelling


def population_in_golly(program, path, generations):
    """The population of a Life pattern's file after so many generations."""
    options = ["-a", "HashLife", "-m", str(generations), "-i", str(generations), path]
    return int(subprocess.check_output([program, *options], text=True).split()[-1].replace(",", ""))
