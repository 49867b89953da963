#!/usr/bin/env python3
"""Print BibTeX for the algorithms and benchmark sets in navbench's results, or a paragraph of methods that cites
them."""
import argparse
import textwrap
from pathlib import Path

import navlib.plotting_python  # noqa: F401
from navlib.citing import bibtex, methods
from navlib.program import run_script
from navlib.results import read_results
from navlib.theme import parse_names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help=".csv, .json or .jsonl files")
    parser.add_argument("--methods", choices=["latex", "text"], help="print the paragraph, in this form")
    parser.add_argument("--name", action="append", default=[], metavar="SPEC=NAME", help="a display name; repeatable")
    arguments = parser.parse_args()
    results = read_results(arguments.results)
    if not arguments.methods:
        print(bibtex(results), end="")
        return
    paragraphs = methods(results, parse_names(arguments.name, results.algorithms), arguments.methods == "latex")
    print("\n\n".join(textwrap.fill(text, 120, break_long_words=False, break_on_hyphens=False) for text in paragraphs))


if __name__ == "__main__":
    run_script(main)
