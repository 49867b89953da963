"""Draw navbench's results. By default: time, speed-up and expansions by path length, excess, anytime curves, and time
against memory. Lines by path length are medians; bands span the 25th to 75th and the 5th to 95th percentile."""
import argparse
import sys
from pathlib import Path

from .._core import InputError
from ..outputs import write_output
from ..plots.figures import KINDS, STANDARD_KINDS, Figures, what_it_needs
from ..plots.query_charts import QUANTITIES
from ..plots.summary_charts import COSTS
from ..plots.theme import make_theme
from ..results import read_results
from ..specs import parse_names
from . import command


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
    add("--frame-us", type=float, metavar="B", help="draw frame too, with what is best within B µs a frame")
    return parser.parse_args()


@command
def main() -> None:
    arguments = parse_arguments()
    results = read_results(arguments.results).within_frame(arguments.frame_us)
    inputs = results.inputs
    names = results.display_names(parse_names(arguments.name, results.algorithms))

    # Looks are given out before any algorithm is left out, so that all figures of one result agree.
    theme = make_theme(
        results.algorithms, names, arguments.width, arguments.height, arguments.font, arguments.font_size
    )
    if arguments.algo:
        results = results.only(",".join(arguments.algo).split(","))
    figures = Figures(
        results,
        theme,
        arguments.baseline,
        arguments.quantity,
        arguments.measure,
        arguments.against,
        arguments.parameter,
    )
    for caveat in results.caveats + results.native.remarks():
        print(caveat, file=sys.stderr)

    drawn = set()
    kinds = arguments.kind or STANDARD_KINDS + ["frame"] * (arguments.frame_us is not None)
    for chart in figures.draw(list(dict.fromkeys(kinds))):
        for extension in arguments.format or ["pdf"]:
            file = arguments.out / f"{chart.stem}.{extension}"
            write_output(file, chart.content(extension), inputs)
            print(file)
        drawn.add(chart.kind)
    missing = [f"{kind} needs {what_it_needs(kind)}" for kind in arguments.kind or [] if kind not in drawn]
    if not drawn:
        reason = "; ".join(missing) or f"the results need {what_it_needs('time')}"
        raise InputError(f"there is nothing to draw; {reason}")
    for reason in missing:
        print(f"not drawn: {reason}", file=sys.stderr)
