"""hashlife beside its peers: how many times as fast it was, and where it lost."""

import statistics

PEERS = ("Golly", "lifelib", "dense")
# Our contenders. The first that a row has is the one nearest to the default settings.
OURS = ("hashlife", "all threads", "1 thread", "1 thread, AVX2")


def our_seconds(row):
    return next(row["seconds"][contender] for contender in OURS if contender in row["seconds"])


def speed(row, peer, contender=None):
    """How many times as fast as a peer one of our contenders was, or None if the row lacks either."""
    seconds = row.get("seconds", {})
    if peer not in seconds or (contender and contender not in seconds):
        return None
    return seconds[peer] / (seconds[contender] if contender else our_seconds(row))


def speeds(rows, peer, contender=None):
    return [each for row in rows if (each := speed(row, peer, contender))]


def mean_speed(rows, peer, contender=None):
    """The geometric mean of `speeds`, or None if there are none."""
    each = speeds(rows, peer, contender)
    return statistics.geometric_mean(each) if each else None


def losses(tables, quantity):
    """A row for each job where a peer needed less of a quantity than one of our contenders, worst first."""
    found = []
    for table, rows in tables.items():
        for row in rows:
            figures = row.get(quantity, {})
            for peer in (peer for peer in PEERS if peer in figures):
                worst = max((contender for contender in OURS if contender in figures), key=figures.get)
                if figures[peer] < figures[worst]:
                    loss = {"contender": worst, "ours": figures[worst], "peer": peer, "theirs": figures[peer]}
                    found.append(row | loss | {"table": table})
    return sorted(found, key=lambda loss: loss["theirs"] / loss["ours"])
