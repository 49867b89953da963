"""Make one self-contained HTML page of navbench's results: what to use, wrong answers and timing warnings, then tables,
figures, the slowest and the worst queries on their maps, and how the run was made."""
import argparse
from pathlib import Path

from ..publish import report
from ..results import read_results
from ..specs import parse_names
from . import command


@command
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help=".csv, .json or .jsonl files")
    parser.add_argument("-o", "--out", type=Path, default=Path("report.html"), help="default: report.html")
    parser.add_argument("--title", default="navbench report")
    parser.add_argument("--baseline", metavar="SPEC", help="speed-ups are over this; default: astar, or the first")
    parser.add_argument("--queries", type=int, default=12, metavar="N", help="how many of each kind to draw")
    parser.add_argument("--name", action="append", default=[], metavar="SPEC=NAME", help="a display name; repeatable")
    parser.add_argument("--map-dir", type=Path, metavar="DIR", help="where the inputs are, if they have moved")
    parser.add_argument("--frame-us", type=float, metavar="B", help="also ask what is best within B µs a frame")
    options = vars(parser.parse_args())
    results = read_results(options.pop("results"))
    names = parse_names(options.pop("name"), results.algorithms)
    print(report(results, options.pop("out"), names=names, **options))
