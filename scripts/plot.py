#!/usr/bin/env python3
"""Draw navbench's results. By default: time, speed-up and expansions by path length, excess, anytime curves, and time
against memory. Lines by path length are medians; bands span the 25th to 75th and the 5th to 95th percentile."""
import argparse
import sys
from pathlib import Path

import navlib.plotting_python  # noqa: F401
from navlib.figures import KINDS, STANDARD_KINDS, Figures
from navlib.program import Refusal, run_script
from navlib.query_charts import QUANTITIES
from navlib.results import choose_baseline, read_results, write_csv
from navlib.style import save
from navlib.summary_charts import COSTS
from navlib.theme import Theme, distinct_looks, parse_names, parse_size, use_font

NEEDS = {
    "speedup": "a solved query, and a second algorithm",
    "excess": "a run without --no-optimum",
    "anytime": "ta or tra, and a run without --no-optimum",
    "scatter": "the baseline and a second algorithm",
    "profile": "two algorithms on the same queries",
    "pareto": "the run's record, or its optima",
    "sweep": "two values of a parameter, such as tra:f=1,tra:f=2, or two radii",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("results", nargs="+", type=Path, help=".csv, .json or .jsonl files")
    add("-o", "--out", type=Path, default=Path("plots"), metavar="DIR", help="default: plots")
    add(
        "--format",
        choices=["pdf", "svg", "png", "csv"],
        action="append",
        help="repeatable; csv is the figure's data; default: pdf",
    )
    add("--kind", "--only", choices=KINDS, action="append", help="draw only this; repeatable")
    add("--baseline", metavar="SPEC", help="for speed-ups and scatter; default: astar, or the first")
    add("-a", "--algo", action="append", metavar="SPEC[,SPEC...]", help="show only these, in this order")
    add("--name", action="append", default=[], metavar="SPEC=NAME", help="an algorithm's display name; repeatable")
    add("--width", default="7.4in", help="column (3.3in), page (7in), or a length such as 84mm; default: 7.4in")
    add("--height", help="a length; by default it follows from the width")
    add("--font", metavar="FAMILY", help="serif, sans-serif, or an installed family")
    add("--font-size", type=float, metavar="POINTS", help="default: 10, or 8 in a figure narrower than 5.5in")
    add("--quantity", choices=QUANTITIES, default="time", help="of scatter, cactus and profile; default: time")
    add(
        "--measure",
        default="mean_us",
        metavar="KEY",
        help="a key of the summary, for pareto and sweep; default: mean_us",
    )
    add("--against", choices=COSTS, action="append", help="for pareto; repeatable; default: each")
    add(
        "--parameter",
        action="append",
        metavar="NAME",
        help="for sweep: a spec's, radius or bucket; default: each that varies",
    )
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    width = parse_size(arguments.width)
    use_font(arguments.font, arguments.font_size or (8 if width < 5.5 else 10))
    results = read_results(arguments.results)
    names = parse_names(arguments.name, results.algorithms)

    # Looks are given out before any algorithm is left out, so that all figures of one result agree.
    theme = Theme(
        distinct_looks(results.algorithms, names), names, width, arguments.height and parse_size(arguments.height)
    )
    if arguments.algo:
        results = results.only(",".join(arguments.algo).split(","))
    baseline = choose_baseline(results.rows, arguments.baseline)
    figures = Figures(
        results, theme, baseline, arguments.quantity, arguments.measure, arguments.against, arguments.parameter
    )

    drawn = set()
    for chart in figures.draw(list(dict.fromkeys(arguments.kind or STANDARD_KINDS))):
        arguments.out.mkdir(parents=True, exist_ok=True)
        for extension in arguments.format or ["pdf"]:
            file = arguments.out / f"{chart.name}{f'-r{chart.radius:g}' if chart.radius else ''}.{extension}"
            if extension != "csv":
                save(chart.figure, file)
            elif any(file.exists() and file.samefile(result) for result in arguments.results):
                raise Refusal(f"{file}: this is one of the inputs; write to another folder")
            else:
                write_csv(chart.data, file)
            print(file)
        drawn.add(chart.name.split("-")[0])
    usual = "queries that every algorithm solved"
    missing = [f"{kind} needs {NEEDS.get(kind, usual)}" for kind in arguments.kind or [] if kind not in drawn]
    if not drawn:
        raise Refusal(f"there is nothing to draw; {'; '.join(missing) or f'the results need {usual}'}")
    for reason in missing:
        print(f"not drawn: {reason}", file=sys.stderr)


if __name__ == "__main__":
    run_script(main)
