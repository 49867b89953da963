"""The runs behind the measured tables of docs/. Only their summaries are stored."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import compare_crowds
import compare_python
import navbench
from experiments.doc_layout import ALGORITHMS, FAMILIES, WITHOUT_FILTER
from launch import ROOT
from navbench.commands import program
from navbench.outputs import write_output

KEYS = """model compared mean_us mean_expanded mean_excess_percent build_ms index_mb update_per_edit_us""".split()
ON_FAMILIES = f"astar,hpa,jps,jps+,subgoal:index=ch,midpoint,detour,tra:f=1,polyanya,{WITHOUT_FILTER}"
UNDER_ANY_RULE = "dijkstra,astar,bidirectional,field,pra,alt"
UPDATED = "astar,jps,jps+,subgoal,jpsw,alt,pra,hpa,polyanya,ta,tra,detour:tiles=32"


class Runs:
    def __init__(self) -> None:
        self.summaries: dict[str, dict[str, Any]] = {}
        self.machine: dict[str, Any] = {}
        self.plugin = "plugin"

    def run(self, name: str, inputs: list[Path], specs: str, every: int, *options: object, repeat: int = 1) -> None:
        print(f"running {name}", file=sys.stderr)
        arguments = [*inputs, "-a", specs, "--every", every, "--repeat", repeat, *options]
        rows = program.rows_of_program(program.find_navbench(), *arguments)
        meta = navbench.record(rows)["meta"]
        self.machine = {key: meta[key] for key in ("cpu", "cores", "compiler", "version", "commit")}
        summary = navbench.summary(rows).set_index("algorithm").rename(lambda spec: spec.replace(self.plugin, "plugin"))
        figures = json.loads(summary[KEYS].to_json(orient="index", double_precision=4))
        self.summaries[name] = {"every": every, "maps": int(rows["map"].nunique()), "algorithms": figures}

    def measure(self, data: Path, scratch: Path) -> None:
        library, built = program.find_navbench().parent / "src", scratch / "wrapped.so"
        compile_plugin = ["c++", "-std=c++20", "-O2", "-shared", "-fPIC", f"-I{ROOT / 'include'}", "-o", str(built)]
        link = [f"-L{library}", f"-Wl,-rpath,{library}", "-lnavbench"]
        subprocess.run([*compile_plugin, str(ROOT / "examples/plugin/wrapped.cpp"), *link], check=True)
        self.plugin = f"plugin:lib={built}"

        games = [data / "speed"]
        self.run("games", games, ",".join([*ALGORITHMS, WITHOUT_FILTER]), 20)
        self.run("four moves", games, f"{UNDER_ANY_RULE},jps,jps+", 40, "--moves", 4)
        wrapped = ",".join(f"{spec},{self.plugin}:inner={spec}" for spec in ("astar", "jps"))
        self.run("plug-in", games, wrapped, 20, "--no-optimum", repeat=3)
        costs = ["--costs", data / "weighted/costs.txt", "--step-cost", "block"]
        self.run("costs", [data / "weighted"], f"{UNDER_ANY_RULE},jpsw,jpsw:landmarks=16", 4, *costs)
        for family, (folder, every) in FAMILIES.items():
            # Hub labels of random obstacles take minutes to build, or pass their memory limit.
            specs = ON_FAMILIES + ",subgoal:index=hub,hub" * (folder != "random")
            self.run(family, [data / "other/scenarios" / folder], specs, every, "--terrain", "land")
        changing, changes = scratch / "changing.scen", ["--changes", "trees,buildings,doors", "--edits", 30]
        program.navbench("generate", "scenario", ROOT / "maps/forest_cliffs.map", *changes, "-o", changing)
        for mode in ("in-place", "rebuild"):
            self.run(mode, [changing], UPDATED, 1, "--update", mode)


def measure_into(file: Path, data: Path) -> None:
    runs = Runs()
    with tempfile.TemporaryDirectory() as scratch:
        runs.measure(data, Path(scratch))
    level = data / "speed" / "AR0011SR.map"
    python = compare_python.compare(program.find_navbench(), level, level.with_suffix(".map.scen"), every=20)
    marches = [data / f"paper/scenarios/wc3maps/{name}.map.scen" for name in ("losttemple", "gnollwood", "icecrown")]
    crowds = compare_crowds.compare(program.find_navbench(), marches, 5, compare_crowds.STEERINGS)
    text = json.dumps(
        {"machine": runs.machine, "python": python, "crowds": crowds, "runs": runs.summaries}, ensure_ascii=False
    )

    # A line for each algorithm, so that two stored runs can be compared by eye.
    write_output(file, text.replace("}, ", "},\n").replace("], ", "],\n").encode() + b"\n", data.rglob("*"))
