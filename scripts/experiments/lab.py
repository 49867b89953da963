"""Runs navbench for the experiments, and keeps a record of what it ran."""
import json
import shlex
import subprocess
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from experiments.findings import VERSIONS, Version
from launch import ROOT
from navbench import InputError
from navbench.commands.program import find_navbench, navbench
from navbench.plots.style import figure_bytes
from navbench.results import Results, read_results

Summary = dict[str, dict[str, Any]]


class Lab:
    """Rows go to the work folder, and figures to the page's."""

    def __init__(self, paper_set: Path, other_set: Path | None, work: Path, quick: bool) -> None:
        self.paper_set = paper_set.resolve()
        self.other_set = other_set.resolve() if other_set else None
        self.work = work
        self.quick = quick
        self.page_folder = work / "page"
        self.page_folder.mkdir(parents=True, exist_ok=True)
        self.runs: dict[str, Results] = {}
        self.commands: list[str] = []
        self._summaries: dict[tuple[str, str], Summary] = {}

    def _portable(self, argument: object) -> str:
        """Without the folders of this machine."""
        if isinstance(argument, Path):
            folders = {"WORK": self.work, "PAPER_SET": self.paper_set, "OTHER_SET": self.other_set, "": ROOT}
            inside = {name: folder for name, folder in folders.items() if folder and argument.is_relative_to(folder)}
            name = max(inside, key=lambda name: len(inside[name].parts))
            return str(name / argument.relative_to(inside[name]))
        return str(argument)

    def _record(self, *arguments: object) -> None:
        command = shlex.join(["navbench", *map(self._portable, arguments)])
        if command not in self.commands:
            self.commands.append(command)

    def navbench(self, *arguments: object) -> str:
        self._record(*arguments)
        return navbench(*arguments)

    def run(self, name: str, *arguments: object) -> Results:
        print(f"running {name}", file=sys.stderr)
        out = self.work / f"{name}.csv"
        command = ["run", *arguments, "--pin", "--resume", "-o", out]
        self._record(*command)
        if subprocess.run([find_navbench(), *map(str, command)], stdout=subprocess.DEVNULL, check=False).returncode:
            raise InputError(f"the run '{name}' failed; once that is put right, --resume goes on from there")
        self.runs[name] = read_results([out])
        return self.runs[name]

    @staticmethod
    def suite(name: str) -> Path:
        return ROOT / "scenarios" / "suites" / f"{name}.json"

    def run_suite(self, suite: str, *inputs: Path) -> Results:
        """A quick run takes a quarter of the suite's sample."""
        if not self.quick:
            return self.run(suite, self.suite(suite), *inputs)
        every = json.loads(self.suite(suite).read_text(encoding="utf-8"))["every"]
        return self.run(suite, self.suite(suite), *inputs, "--every", 4 * every)

    def run_on_paper_set(self, suite: str) -> Results:
        """A quick run takes every 8th map."""
        return self.run_suite(suite, *(sorted(self.paper_set.rglob("*.scen"))[::8] if self.quick else [self.paper_set]))

    @cached_property
    def paper(self) -> Results:
        return self.run_on_paper_set("paper")

    @cached_property
    def paper_rows(self) -> pd.DataFrame:
        return self.paper.compared(0)

    def summary(self, name: str, baseline: str = "astar") -> Summary:
        """Of an earlier run, by algorithm."""
        if (name, baseline) not in self._summaries:
            text = self.navbench("summary", self.work / f"{name}.csv", "--baseline", baseline, "--format", "json")
            self._summaries[name, baseline] = {row["algorithm"]: row for row in json.loads(text)}
        return self._summaries[name, baseline]

    def generate(self, name: str, map_options: list[object], scenario_options: list[object]) -> Path:
        """A map, and the scenario for it that is returned."""
        scenario = self.work / f"{name}.scen"
        self.navbench("generate", "map", *map_options, "-o", self.work / name)
        self.navbench("generate", "scenario", self.work / name, *scenario_options, "-o", scenario)
        return scenario

    def keep(self, figure: Figure, name: str, caption: str) -> dict[str, str]:
        (self.page_folder / f"{name}.svg").write_bytes(figure_bytes(figure, "svg"))
        return {f"{name}.svg": caption}

    def keep_both(self, draw: Callable[[Version], Figure], name: str, caption: str) -> dict[str, str]:
        figures: dict[str, str] = {}
        for version in VERSIONS:
            figure = draw(version)
            figure.suptitle(version.title)
            figures |= self.keep(figure, name + version.file_suffix, f"{caption}, {version.title.lower()}")
        return figures
