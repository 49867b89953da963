#!/usr/bin/env python3
"""Write the measured tables of docs/ from the figures that are stored in the JSON files of results/.
A table stands between the lines <!-- measured: NAME --> and <!-- end -->."""
import argparse
import json
import re
import sys
from pathlib import Path

from experiments.doc_layout import all_tables
from launch import ROOT, need

STORED = [ROOT / "results" / f"{name}.json" for name in ("measured", "peers", "floors", "agents")]
MEASURED, _, FLOORS, AGENTS = STORED
MARKED = re.compile(r"(<!-- measured: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def pages_with_tables() -> dict[Path, str]:
    """Each page as it should be."""
    tables = all_tables(*(json.loads(file.read_text("utf-8")) for file in STORED))
    pages = {page: page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("*.md"))}
    if sorted(marked[2] for text in pages.values() for marked in MARKED.finditer(text)) != sorted(tables):
        sys.exit(f"each of these tables must stand exactly once in docs/, and no other: {', '.join(tables)}")
    return {page: MARKED.sub(lambda at: f"{at[1]}\n{tables[at[2]]}\n\n{at[3]}", text) for page, text in pages.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--measure", type=Path, metavar="DATA", help="first measure again; see docs/measuring.md")
    choice.add_argument("--floors", type=Path, metavar="MESHES", help="first measure the table of docs/floors.md")
    choice.add_argument("--agents", type=Path, metavar="DATA", help="first measure the two tables on agents")
    choice.add_argument("--check", action="store_true", help="write nothing, and exit 1 if a page differs")
    arguments = parser.parse_args()
    if arguments.measure:
        need("pandas", "scipy", "skimage")
        from experiments.doc_runs import measure_into
        from navbench.commands import command

        command(lambda: measure_into(MEASURED, arguments.measure))()
    if arguments.floors:
        need("pandas")
        from experiments.doc_floors import measure_floors_into
        from navbench.commands import command

        command(lambda: measure_floors_into(FLOORS, arguments.floors))()
    if arguments.agents:
        need("pandas")
        from experiments.doc_agents import measure_agents_into
        from navbench.commands import command

        command(lambda: measure_agents_into(AGENTS, arguments.agents))()
    stale = {page: text for page, text in pages_with_tables().items() if text != page.read_text("utf-8")}
    if arguments.check and stale:
        sys.exit(f"{', '.join(page.name for page in stale)}: a table is not the stored one; run scripts/doc_tables.py")
    for page, text in stale.items():
        page.write_text(text, "utf-8")
        print(page)


if __name__ == "__main__":
    main()
