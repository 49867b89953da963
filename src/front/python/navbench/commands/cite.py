"""Print BibTeX for the algorithms and benchmark sets in navbench's results, or a paragraph of methods that cites
them."""
import argparse
import textwrap
from pathlib import Path

from ..publish import cite
from ..results import read_results
from ..specs import parse_names
from . import command


@command
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help=".csv, .json or .jsonl files")
    parser.add_argument("--methods", choices=["latex", "text"], help="print the paragraph, in this form")
    parser.add_argument("--name", action="append", default=[], metavar="SPEC=NAME", help="a display name; repeatable")
    arguments = parser.parse_args()
    results = read_results(arguments.results)
    text = cite(results, arguments.methods, names=parse_names(arguments.name, results.algorithms))
    if not arguments.methods:
        print(text, end="")
        return
    wrap = textwrap.TextWrapper(120, break_long_words=False, break_on_hyphens=False)
    print("\n\n".join(map(wrap.fill, text.split("\n\n"))))
