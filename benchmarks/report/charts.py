"""The page's charts. Each function gives a figure, or None if the run measured nothing for it."""

import statistics

from matplotlib.figure import Figure
from report.comparisons import speed, speeds
from report.formatting import ratio

_COLOURS = {"hashlife": "#009e73", "dense": "#666666", "Golly": "#0072b2", "lifelib": "#e69f00"}
_LOSS_COLOUR = "#fbe3e0"
_WIDTH = 7.5  # inches


def horizons(tables):
    """The gun's time against its generations, for both steppers."""
    if "Horizons" not in tables:
        return None
    figure, axes = _new_chart("The Gosper gun, from a fresh engine", height=3.6)
    for contender, name in ("dense", "the dense stepper"), ("hashlife", "hashlife"):
        rows = [row for row in tables["Horizons"] if contender in row["seconds"]]
        exponents = [row["generations"].bit_length() - 1 for row in rows]
        seconds = [row["seconds"][contender] for row in rows]
        axes.semilogy(exponents, seconds, marker=".", color=_COLOURS[contender], label=name)
    axes.xaxis.set_major_formatter(lambda exponent, _: f"$2^{{{exponent:.0f}}}$")
    axes.yaxis.set_major_formatter(
        lambda seconds, _: f"{seconds:g} s" if seconds >= 1 else f"{1000 * seconds:g} ms"
    )
    axes.set(xlabel="generations", ylabel="time", xlim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend()
    return figure


def large_patterns(tables):
    """A bar for each large pattern and peer, which runs from 1 to our speed over that peer."""
    rows = tables.get("Large patterns", [])
    peers = [peer for peer in ("Golly", "lifelib") if speeds(rows, peer)]
    if not peers:
        return None
    figure, axes = _new_chart("Large patterns, as whole processes", height=1.5 + 0.36 * len(rows))
    thickness = 0.8 / len(peers)
    for order, peer in enumerate(peers):
        ends = {place: end for place, row in enumerate(rows) if (end := speed(row, peer))}
        places = [place - 0.4 + (order + 0.5) * thickness for place in ends]
        lengths = [end - 1 for end in ends.values()]
        bars = axes.barh(places, lengths, thickness, left=1, color=_COLOURS[peer], label=f"beside {peer}")
        axes.bar_label(bars, map(ratio, ends.values()), padding=3, fontsize=8)
    _finish_speeds(figure, axes, [row["name"] for row in rows], [speeds(rows, peer) for peer in peers])
    return figure


def every_job(tables):
    """A dot for each job that Golly or lifelib also ran, on a line for its table, best table first."""
    peers = ("Golly", "lifelib")
    by_table = {
        name: [each for peer in peers for each in speeds(rows, peer)] for name, rows in tables.items()
    }
    names = sorted(filter(by_table.get, tables), key=lambda name: -statistics.geometric_mean(by_table[name]))
    if not names:
        return None
    figure, axes = _new_chart("Every job that Golly or lifelib also ran", height=1.5 + 0.3 * len(names))
    drawn = []
    for peer, offset in zip(peers, (-0.12, 0.12), strict=True):
        dots = [
            (each, place + offset) for place, name in enumerate(names) for each in speeds(tables[name], peer)
        ]
        if dots:
            across, down = zip(*dots, strict=True)
            axes.scatter(
                across, down, s=22, alpha=0.75, color=_COLOURS[peer], label=f"beside {peer}", zorder=2
            )
            drawn.append(across)
    axes.grid(axis="y", alpha=0.3)
    _finish_speeds(figure, axes, names, drawn)
    return figure


def _new_chart(title, height):
    figure = Figure(figsize=(_WIDTH, height), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.set_title(title)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return figure, axes


def _finish_speeds(figure, axes, names, series):
    """Give a chart of speeds its names, a line at 1, and shading where a peer was faster."""
    least, most = min(1, *map(min, series)) / 2, max(1, *map(max, series)) * 2
    axes.set(xscale="log", xlim=(least, most), ylim=(len(names) - 0.4, -0.6))
    axes.set_xlabel("how many times as fast hashlife is")
    axes.set_yticks(range(len(names)), names)
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:,g}")
    axes.tick_params(axis="x", which="minor", labelbottom=False)
    axes.axvspan(least, 1, color=_LOSS_COLOUR, zorder=0, label="hashlife is slower")
    axes.axvline(1, color="black", linewidth=1)
    axes.grid(axis="x", alpha=0.3)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
