#!/usr/bin/env python3
"""Draw navbench's results: time, speed-up and expansions by path length, excess length, anytime curves, and time
against memory. Lines are medians; bands span the 25th to 75th and the 5th to 95th percentile."""
import argparse
from pathlib import Path

import navlib.plotting_python  # noqa: F401
from navlib.charts import KINDS, standard_figures
from navlib.program import Refusal, run_script
from navlib.results import read_results
from navlib.style import save


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help=".csv, .json or .jsonl files")
    parser.add_argument("-o", "--out", type=Path, default=Path("plots"), metavar="DIR", help="default: plots")
    parser.add_argument("--format", choices=["pdf", "svg", "png"], action="append", help="repeatable; default: pdf")
    parser.add_argument("--only", choices=KINDS, action="append", help="draw only this; repeatable")
    parser.add_argument("--baseline", metavar="SPEC", help="speed-ups are over this; default: astar, or the first")
    arguments = parser.parse_args()

    drawn = False
    results = read_results(arguments.results)
    for kind, radius, figure in standard_figures(results, arguments.baseline, arguments.only or KINDS):
        arguments.out.mkdir(parents=True, exist_ok=True)
        for extension in arguments.format or ["pdf"]:
            file = arguments.out / f"{kind}{f'-r{radius:g}' if radius else ''}.{extension}"
            save(figure, file)
            print(file)
        drawn = True
    if not drawn:
        raise Refusal("there is nothing to draw; the results need queries that every algorithm solved")


if __name__ == "__main__":
    run_script(main)
