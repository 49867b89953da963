#!/usr/bin/env python3
"""Run the experiments that test the published claims, and write their page."""
# flake8: noqa: E402
import argparse
import os
import shutil
import subprocess
from pathlib import Path

from launch import ROOT, SCRIPTS, need

need("pandas", "matplotlib")

import matplotlib

from experiments import changes, clusters, modern, quality, shapes, speed
from experiments.lab import Lab
from experiments.page import write_page
from navbench import InputError
from navbench.commands import command
from navbench.outputs import check_output, write_output
from navbench.plots.style import STYLE

EXPERIMENTS = [
    speed.tra_against_astar,
    speed.tra_against_pra,
    speed.fewer_nodes,
    speed.triangulation_cost,
    quality.deferral,
    quality.heuristics,
    shapes.round_obstacles,
    changes.groups_and_updates,
    quality.partial_refinement,
    quality.anytime_quality,
    clusters.hierarchical_astar,
]


def find_paper_set(given: Path | None) -> Path:
    if given:
        return given
    if "NAVBENCH_DATA" in os.environ:
        return Path(os.environ["NAVBENCH_DATA"]) / "paper"
    if subprocess.run([str(SCRIPTS / "download.sh"), "paper"], check=False).returncode != 0:
        raise InputError("the paper set could not be fetched; give --data FOLDER")
    return ROOT / "data" / "paper"


@command
def main() -> None:
    parser = argparse.ArgumentParser(prog="reproduce.sh", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a sample of the queries, into results/quick")
    parser.add_argument("--data", type=Path, metavar="PAPER_SET", help="default: $NAVBENCH_DATA/paper, or a download")
    parser.add_argument("--other", type=Path, metavar="OTHER_SET", help="other families of maps, to test PRA* on")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: results")
    parser.add_argument("--resume", action="store_true", help="keep the runs that an earlier call finished")
    arguments = parser.parse_args()

    work = ROOT / "build" / ("reproduce-quick" if arguments.quick else "reproduce")
    paper_set = find_paper_set(arguments.data)
    for folder in (paper_set, arguments.other):
        if folder and not any(folder.rglob("*.scen")):
            raise InputError(f"{folder}: this is not a folder with .scen files in it; give one that has them")
    folders = [folder.resolve() for folder in (paper_set, arguments.other, ROOT / "maps", ROOT / "scenarios") if folder]
    inputs = [file for folder in folders for file in folder.rglob("*") if file.is_file()]
    if any(file.resolve().is_relative_to(work.resolve()) for file in inputs):
        raise InputError(f"{work} is emptied and written to, so it cannot hold an input; move the maps")
    out = arguments.out or ROOT / "results" / ("quick" if arguments.quick else "")
    check_output(out / "README.md", inputs)
    matplotlib.rcParams.update(STYLE)
    if not arguments.resume:
        shutil.rmtree(work, ignore_errors=True)
    lab = Lab(paper_set, arguments.other, work, arguments.quick)
    page = write_page(lab, [experiment(lab) for experiment in EXPERIMENTS], modern.tra_today(lab))
    (lab.page_folder / "README.md").write_text(page, encoding="utf-8")

    # Only now, so that a run that fails leaves the earlier page whole.
    for file in sorted(lab.page_folder.iterdir()):
        write_output(out / file.name, file.read_bytes(), inputs)
    print(out / "README.md")


if __name__ == "__main__":
    main()
