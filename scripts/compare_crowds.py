#!/usr/bin/env python3
"""Run scenes of groups under navbench's steering and under DetourCrowd, and print a Markdown table.

docs/groups.md describes the scenes and the method.
"""
import argparse
import json
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from experiments.doc_layout import table
from launch import ROOT

SCENES = ROOT / "examples" / "groups"
JOURNEY = ("--from", "40,60", "--to", "160,60", "--agents", "300")
STEERINGS = ["navbench", "detour"]
TITLES = ["Scene", "One unit, s", "Steering", "Last arrival, s", "Stuck", "Deepest overlap", "Wall contacts"]
TITLES += ["Planning, ms", "Step, ns"]


@dataclass(frozen=True)
class Scene:
    name: str
    arguments: tuple[str | Path, ...]

    @property
    def is_one_group(self) -> bool:
        return "--groups" not in self.arguments


def own_scenes() -> list[Scene]:
    return [
        Scene("open field", (SCENES / "field.wkt", *JOURNEY)),
        Scene("gate", (SCENES / "gate.wkt", *JOURNEY)),
        Scene("short move", (SCENES / "field.wkt", "--from", "40,60", "--to", "46,60", "--agents", "300")),
        Scene("two gates", (SCENES / "two_gates.wkt", *JOURNEY)),
        Scene("head-on", (SCENES / "corridor.wkt", "--groups", SCENES / "head_on.json")),
        Scene("junction", (SCENES / "junction.wkt", "--groups", SCENES / "junction.json")),
    ]


def scene_on(navbench: Path, scenario: Path) -> Scene:
    """The longest of a scenario's queries that 300 units can start and end."""
    queries = [line.split() for line in scenario.read_text().splitlines()[1:] if line.strip()]
    for query in sorted(queries, key=lambda fields: -float(fields[8])):
        ends = ("--from", f"{query[4]},{query[5]}", "--to", f"{query[6]},{query[7]}")
        size = ("--size", f"{query[2]}x{query[3]}")
        found = next(scenario.parents[2].rglob(Path(query[1]).name))
        scene = Scene(f"`{found.stem}`", (found, *size, *ends, "--agents", "300"))
        trial: list[str | Path] = [navbench, "group", *scene.arguments, "--steps", "1"]
        if subprocess.run(trial, capture_output=True, check=False).returncode == 0:
            return scene
    sys.exit(f"{scenario}: no query has room for 300 units")


def simulate(navbench: Path, arguments: tuple[str | Path, ...], seed: int) -> dict[str, Any]:
    command: list[str | Path] = [navbench, "group", *arguments, "--seed", str(seed), "--json"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode > 1:
        sys.exit(run.stderr)
    return dict(json.loads(run.stdout)[0])


def describe(reports: list[dict[str, Any]]) -> list[str]:
    lasts = [report["last_arrival_s"] or 0 for report in reports]
    return [
        f"{statistics.mean(lasts):.1f} ({min(lasts):.1f} to {max(lasts):.1f})",
        f"{sum(report['stuck'] + report['unfinished'] for report in reports):.0f}",
        f"{max(report['deepest_overlap'] for report in reports):.2f}",
        f"{sum(report['wall_overlaps'] for report in reports):.0f}",
        f"{statistics.median(report['planning_ms'] for report in reports):.1f}",
        f"{statistics.mean(report['steering_ns_per_unit_step'] for report in reports):.0f}",
    ]


def compare(navbench: Path, scenarios: list[Path], seeds: int, steerings: list[str]) -> list[list[str]]:
    lines = [TITLES]
    for scene in own_scenes() + [scene_on(navbench, file.resolve()) for file in scenarios]:
        print(f"simulating {scene.name}", file=sys.stderr)
        alone = ""
        if scene.is_one_group:
            alone = f"{simulate(navbench, (*scene.arguments[:-1], '1'), 1)['last_arrival_s']:.1f}"
        for steering in steerings:
            steered = (*scene.arguments, "--steering", steering)
            reports = [simulate(navbench, steered, seed) for seed in range(1, seeds + 1)]
            lines.append([scene.name, alone, steering, *describe(reports)])
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", type=Path, help="of a downloaded set; each adds a scene on its map")
    parser.add_argument("--navbench", type=Path, default=ROOT / "build" / "navbench")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--steering", action="append", choices=STEERINGS, help="only this; repeatable")
    arguments = parser.parse_args()

    print(table(compare(arguments.navbench, arguments.scenarios, arguments.seeds, arguments.steering or STEERINGS)))


if __name__ == "__main__":
    main()
