"""Draw time against horizon for the Gosper gun: python benchmarks/draw_horizons.py docs/horizons.png"""

import argparse
import time

from matplotlib.figure import Figure

import hashlife
from hashlife.dense import DenseLife


def time_horizon(generations, *, dense):
    gun = hashlife.load("gosper", engine=hashlife.Engine())
    stepper = DenseLife(gun.to_array(), gun.rule) if dense else gun
    began = time.perf_counter()
    stepper.advance(generations)
    return time.perf_counter() - began


def draw_chart(path):
    figure = Figure(figsize=(6.4, 3.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    for label, exponents in ("dense", range(2, 14)), ("HashLife", range(2, 101, 2)):
        times = [
            min(
                time_horizon(2**k, dense=label == "dense")
                for _ in range(1 if k > 10 and label == "dense" else 3)
            )
            for k in exponents
        ]
        axes.semilogy(exponents, times, marker=".", label=label)
    axes.xaxis.set_major_formatter(lambda exponent, _: f"$2^{{{exponent:.0f}}}$")
    axes.set(
        title="The Gosper gun, from a fresh engine", xlabel="generations", ylabel="seconds", xlim=(0, 101)
    )
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture")
    draw_chart(parser.parse_args().picture)
