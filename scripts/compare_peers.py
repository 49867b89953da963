#!/usr/bin/env python3
"""Time navbench's algorithms beside built entries of the Grid-based Path Planning Competition.

Prints a Markdown table of ratios. Give any of the entries; each is the path of its program, `run`.
docs/measuring.md describes the method.
"""
# flake8: noqa: E402
import argparse
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from launch import need

need("pandas")

import pandas

import navbench
from navbench.commands import command
from navbench.commands.program import find_navbench, rows_of_program


@dataclass(frozen=True)
class Match:
    ours: str
    peer: str
    model: str
    exact: bool
    passes: int = 1


LINKED_PEER = "detour"
MATCHES = [
    Match("astar", "Warthog-Astar", "grid", exact=True),
    Match("astar:queue=heap", "Warthog-Astar", "grid", exact=True),
    Match("pra", "2013-Dao", "grid", exact=False),
    Match("hpa", "2013-Dao", "grid", exact=False),
    Match("jps", "Warthog-JPS2", "grid", exact=True),
    Match("jps+", "Warthog-JPSplus", "grid", exact=True),
    Match("subgoal:index=ch", "2019-SGCH-JPD", "grid", exact=True),
    Match("subgoal:index=hub", "2019-SGCH-JPD", "grid", exact=True, passes=5),
    Match("tra:f=1", "Polyanya_MCDT", "plane", exact=False),
    Match("polyanya", "Polyanya_MCDT", "plane", exact=True),
    Match("hub", "Polyanya_MCDT", "plane", exact=True, passes=5),
    Match("tra:f=1", LINKED_PEER, "plane", exact=False),
]
LENGTH_TOLERANCE = 1e-4


@dataclass
class Totals:
    time_ns: int = 0
    lengths: list[float] = field(default_factory=list)
    build_ns: int = 0
    index_bytes: int = 0


def add_results(totals: dict[str, Totals], rows: pandas.DataFrame) -> None:
    for row in rows.itertuples():
        if row.status != "ok":
            sys.exit(
                f"{row.algorithm} did not solve query {row.query} of {row.scenario}: {row.status} {row.note or ''}"
            )
        totals[row.algorithm].time_ns += row.time_ns
        totals[row.algorithm].lengths.append(row.length)
    for index in navbench.record(rows)["indexes"]:
        for user in index["used_by"]:
            # navbench builds the other indexes of an outside program only to screen its queries.
            if not user.startswith("gppc") or index["index"].startswith("gppc"):
                totals[user].build_ns += index["build_ns"]
                totals[user].index_bytes += index["bytes"]


def play(match: Match, entry: Path, program: Path, scenarios: list[Path], shared_options: list[str]) -> list[str]:
    """Map by map, each side in a process of its own, so that each answers straight after loading its index."""
    peer_spec = match.peer if match.peer == LINKED_PEER else f"gppc:run={entry}:model={match.model}"
    options = ["--endpoints", "corner", "--repeat", str(match.passes), "--no-optimum", *shared_options]
    totals: dict[str, Totals] = defaultdict(Totals)
    for scenario in scenarios:
        for spec in (match.ours, peer_spec):
            add_results(totals, rows_of_program(program, scenario, "-a", spec, *options))
    maps = len(scenarios)
    ours, peer = totals[match.ours], totals[peer_spec]
    differing = sum(abs(a - b) > LENGTH_TOLERANCE for a, b in zip(ours.lengths, peer.lengths))
    if match.exact and differing:
        sys.exit(f"{match.ours} and {match.peer} differ in length on {differing} queries")
    queries = len(ours.lengths)
    return [
        f"`{match.ours}`",
        match.peer,
        f"{ours.time_ns / queries / 1e3:.1f}",
        f"{peer.time_ns / queries / 1e3:.1f}",
        f"**{ours.time_ns / peer.time_ns:.3f}**",
        f"{sum(ours.lengths) / sum(peer.lengths):.4f}",
        *(f"{side.index_bytes / maps / 1e6:.1f} MB, {side.build_ns / maps / 1e6:.0f} ms" for side in (ours, peer)),
    ]


@command
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path, help="scenarios, or folders of them, on free/blocked maps")
    parser.add_argument("--navbench", type=Path, help="the program")
    parser.add_argument("--every", default="1", metavar="N", help="only every Nth query")
    parser.add_argument(
        "--only",
        metavar="SPEC",
        action="append",
        choices=[match.ours for match in MATCHES],
        help="play only this algorithm's match; repeatable",
    )
    for peer in dict.fromkeys(match.peer for match in MATCHES):
        if peer != LINKED_PEER:
            parser.add_argument(f"--{peer}", dest=peer, type=Path, metavar="RUN")
    parser.add_argument(f"--{LINKED_PEER}", action="store_true", help="also Detour, which is built in")
    arguments = parser.parse_args()
    matches = [
        match
        for match in MATCHES
        if getattr(arguments, match.peer) and (not arguments.only or match.ours in arguments.only)
    ]
    if not matches:
        parser.error("give the path of at least one entry")

    scenarios = [file for path in arguments.inputs for file in sorted(path.rglob("*.scen")) or [path]]
    print("| Ours | Peer | Ours, µs | Peer, µs | Ratio | Of lengths | Our indexes | Peer's index files |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for match in matches:
        cells = play(
            match,
            getattr(arguments, match.peer),
            arguments.navbench or find_navbench(),
            scenarios,
            ["--terrain", "land", "--every", arguments.every],
        )
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
