"""What the experiments share."""
import json
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from navlib.program import ROOT, Refusal, find_navbench, navbench
from navlib.results import Results, read_results
from navlib.style import save

GAMES = {"bgmaps": "Baldur's Gate", "wc3maps": "Warcraft III"}


@dataclass
class Finding:
    """All in Markdown."""

    claim: str
    verdict: str
    result: str
    rule: str  # by which the verdict follows from the numbers
    figures: dict[str, str]  # file and caption
    details: str


def verdict(*parts: bool) -> str:
    return "Holds" if all(parts) else "Holds in part" if any(parts) else "Does not hold"


def markdown_table(titles: list[str], rows: Iterable[list[str]]) -> str:
    lines = [titles, ["---"] + ["--:"] * (len(titles) - 1), *rows]
    return "".join("| " + " | ".join(line) + " |\n" for line in lines)


def only(rows: pd.DataFrame, *algorithms: str) -> pd.DataFrame:
    return rows[rows.algorithm.isin(algorithms)]


class Lab:
    """Rows go to the work folder, and figures to the page's."""

    def __init__(self, paper_set: Path, work: Path, quick: bool) -> None:
        self.paper_set = paper_set
        self.work = work
        self.quick = quick
        self.page_folder = work / "page"
        self.page_folder.mkdir(parents=True, exist_ok=True)

    def run(self, name: str, *arguments: object) -> Results:
        print(f"running {name}", file=sys.stderr)
        out = self.work / f"{name}.csv"
        command = [find_navbench(), "run", *arguments, "--pin", "--resume", "-o", out]
        if subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=False).returncode != 0:
            raise Refusal(f"the run '{name}' failed; once that is put right, --resume goes on from there")
        return read_results([out])

    @staticmethod
    def suite(name: str) -> Path:
        return ROOT / "scenarios" / "suites" / f"{name}.json"

    def run_on_paper_set(self, suite: str) -> Results:
        """A quick run takes every 4th map and every 10th query."""
        if not self.quick:
            return self.run(suite, self.suite(suite), self.paper_set)
        return self.run(suite, self.suite(suite), *sorted(self.paper_set.rglob("*.scen"))[::4], "--every", 10)

    @cached_property
    def paper(self) -> Results:
        return self.run_on_paper_set("paper")

    @cached_property
    def paper_rows(self) -> pd.DataFrame:
        return self.paper.compared(0)

    def summary(self, name: str, baseline: str = "astar") -> dict[str, dict[str, Any]]:
        """Of an earlier run, by algorithm."""
        rows = json.loads(navbench("summary", self.work / f"{name}.csv", "--baseline", baseline, "--format", "json"))
        return {row["algorithm"]: row for row in rows}

    def generate(self, name: str, map_options: list[object], scenario_options: list[object]) -> Path:
        """A map, and the scenario for it that is returned."""
        scenario = self.work / f"{name}.scen"
        navbench("generate", "map", *map_options, "-o", self.work / name)
        navbench("generate", "scenario", self.work / name, *scenario_options, "-o", scenario)
        return scenario

    def keep(self, figure: Figure, name: str, caption: str) -> dict[str, str]:
        save(figure, self.page_folder / f"{name}.svg")
        return {f"{name}.svg": caption}
