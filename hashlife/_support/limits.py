"""The stated limits. docs/limits.md lists them for users."""

MAX_GENERATIONS_LOG2 = 100_000
"""One call advances by at most 2 to this power."""

MAX_LEVEL = 2**17
"""The side of a pattern's tree is at most 2 to this power."""

MAX_EXPANDED_CELLS = 2**28
"""The most live cells that are spelt out one by one, as RLE does."""

MAX_COUNT_DIGITS = 18
"""The longest run count in RLE, which keeps positions within 64 bits."""

MAX_RASTER_PIXELS = 2**31
"""The largest array or picture of a pattern."""

MAX_NUMBER_DIGITS = 100_000
"""The longest number read from text, such as a generation or a position. No population is longer."""

MAX_FILE_BYTES = 2**29
"""The longest pattern file, measured after unpacking gzip or zip."""

MAX_DENSE_CELLS = 2**28
"""The largest bounding box that a command gives to the dense stepper."""

MAX_DENSE_UPDATES = 2**35
"""The most cell updates, a few minutes' worth, that a command asks of the dense stepper."""

MAX_COMMENT_LINES = 100_000
"""The most in one file. Each becomes an object, so a small gzip file could otherwise fill the memory."""

MAX_PATTERNS = 1_000_000
"""The most patterns that are read from one file."""

MAX_COMPONENTS = 1_000_000
"""The most components that a pattern is split into, unless the caller allows more."""

MAX_CANONICAL_GENERATIONS = 2**14
"""How long a pattern is run to find its canonical phase, unless the caller allows more."""

MAX_LISTED_CELLS = 2**24
"""The most cells that a command lists one to a line. They are sorted in memory."""

MAX_RULE_LENGTH = 1000
"""The most characters in a rule: far more than a Hensel rule with every letter, on a grid, needs."""

MAX_WIDE_RULE_LENGTH = 2**21
"""The same for Larger than Life, whose longest rules give two digits to each cell within range 500."""

MAX_DIAGRAM_ENTRIES = 2**24
"""The nodes of a rule's decision diagram times its states. Each takes four bytes."""

MAX_RULE_FILE_BYTES = 2**24
"""The longest rule file."""

MAX_RULE_FILE_LINES = 2**19
"""The most lines in a rule file, counting comments and icons."""

MAX_TABLE_LINES = 2**17
"""The lines of a rule file's table, apart from comments."""

MAX_VARIABLE_STATES = 2**22
"""The states that all the variables of a table list, with each variable in a list spelt out."""

MAX_TABLE_CASES = 300_000
"""The lines of a table, times their rotations and reflections and the values of their bound variables."""

MAX_TABLE_WORK = 2**27
"""The steps in making a table's decision diagram. One is about one case tried against one state."""

MAX_TREE_ENTRIES = 2**22
"""The numbers in all the nodes of a rule file's tree."""

MAX_HEADER_BYTES = 4096
"""The most that an RLE header can have after its width and height, apart from a Larger than Life rule."""

MAX_PICTURE_SIDE = 2**14
"""The longest side of a PNG or GIF, in pixels."""

MAX_SVG_SIDE = 2**11
"""The longest side of an SVG, in cells or blocks. Each may take a dozen bytes."""

MAX_FRAMES = 1000
"""The most frames in an animation."""

MAX_ANIMATION_PIXELS = 2**29
"""All the frames of a GIF together. They are in memory at once, at a byte a pixel."""

MAX_PLAY_BYTES = 2**24
"""The largest GIF that `play` puts in a notebook."""

MAX_SAMPLES = 100_000
"""The most samples in a series."""

MAX_SERIES_BITS = 2**26
"""The samples of a series times the bits in its last generation."""

MAX_GLIDERS = 2**22
"""The most gliders that `gliders` lists, unless it is told otherwise. Each takes about 150 bytes."""

MAX_WATCHED_GENERATIONS = 2**15
"""The most generations that `envelope` and `first_contact` step one by one, where they cannot leap."""

MAX_REWOUND_CELLS = 2**20
"""The most live cells that `rewind` sorts into objects. Free gliders do not count."""

MAX_THREADS = 1024
"""The most threads that one step uses."""
