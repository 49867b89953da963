"""The two tables of docs/which-algorithm.md on agents: the first move, and unknown maps."""
import json
import sys
from pathlib import Path

import pandas as pd

import navbench
from launch import ROOT
from navbench.commands import program
from navbench.outputs import write_output

IN_PIECES = ["astar", "jps", "pra", "pra:k=16", "pra:k=4", "tba", "tba:slice=32", "lrta", "lrta:lookahead=32", "rtaa"]
EXPLORERS = ["astar", "jps", "dstar", "lrta", "rtaa"]
SIGHTS = [2, 16]
# The scenarios, and which of their queries are run. A walk costs as much as hundreds of searches, and one wrong
# turn in a maze of 512 by 512 cells costs minutes.
FAMILIES: dict[str, tuple[str | Path, list[object]]] = {
    "Game maps": ("speed", ["--every", 700]),
    "City": ("other/scenarios/cities", ["--every", 30]),
    "Rooms": ("other/scenarios/rooms", ["--every", 90]),
    "Demo maze": (ROOT / "scenarios/maze.map.scen", ["--every", 20]),
    "Random": ("other/scenarios/random", ["--every", 90]),
}


def summary_of(folder: Path, specs: list[str], *options: object) -> pd.DataFrame:
    print(f"running {folder.name}", *options, file=sys.stderr)
    arguments = ["-a", ",".join(specs), "--terrain", "land", "--repeat", 1, *options]
    rows = program.rows_of_program(program.find_navbench(), folder, *arguments)
    if not rows.status.isin(["ok", "no_path", "invalid_endpoint"]).all():
        raise navbench.InputError(f"{folder}: not every query was answered")
    return navbench.summary(rows).set_index("algorithm")


def first_moves(data: Path) -> list[list[str]]:
    summary = summary_of(data / "speed", IN_PIECES, "--every", 100)
    columns = {
        "mean_first_move_us": ("First move, µs", ",.1f"),
        "p99_call_us": ("Longest call, µs", ",.1f"),
        "mean_us": ("Whole walk, µs", ",.0f"),
        "mean_excess_percent": ("Excess, %", ",.1f"),
    }
    heading = [f"On {summary.compared.iloc[0]} queries", *(title for title, _ in columns.values())]
    lines = [
        [f"`{spec}`", *(format(summary[key][spec], form) for key, (_, form) in columns.items())] for spec in IN_PIECES
    ]
    return [heading, *lines]


def unknown_maps(data: Path) -> list[list[str]]:
    lines = [["Walk, ms / Excess, %", "Sight", "Queries", *(f"`{spec}`" for spec in EXPLORERS)]]
    for family, (folder, sample) in FAMILIES.items():
        for sight in SIGHTS:
            summary = summary_of(data / folder, EXPLORERS, "--sight", sight, *sample)
            figures = (summary.loc[spec] for spec in EXPLORERS)
            cells = [f"{own.mean_us / 1000:,.2f} / {own.mean_excess_percent:,.0f}" for own in figures]
            lines.append([family, str(sight), str(summary.compared.iloc[0]), *cells])
    return lines


def measure_agents_into(file: Path, data: Path) -> None:
    tables = {"first-move": first_moves(data), "unknown-map": unknown_maps(data)}
    write_output(file, json.dumps(tables, ensure_ascii=False).replace("], ", "],\n").encode() + b"\n", data.rglob("*"))
