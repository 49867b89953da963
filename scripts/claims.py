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

from experiments import changes, clusters, deferral, demyen, grids, modern, pieces, shapes
from experiments.lab import Lab
from experiments.page import Page, write_pages
from navbench import InputError
from navbench.commands import command
from navbench.outputs import check_output, write_output
from navbench.plots.style import STYLE

OTHER_EXPERIMENTS = [
    grids.heuristics,
    shapes.round_obstacles,
    changes.groups,
    changes.updates,
    grids.partial_refinement,
    pieces.first_moves,
    modern.tra_today,
]
OTHER_INTRODUCTION = "The sources of these claims were not read, so the experiments are navbench's own.\n"


def run_experiments(lab: Lab) -> list[Page]:
    introduction, sections = demyen.thesis_page(lab)
    return [
        Page("demyen.md", r"TA\* and TRA\*, after Demyen", introduction, [*sections, deferral.deferral(lab)]),
        Page("hpa.md", r"HPA\*, after Botea, Müller and Schaeffer", *clusters.hpa_page(lab)),
        Page("other-claims.md", "Other claims", OTHER_INTRODUCTION, [test(lab) for test in OTHER_EXPERIMENTS]),
    ]


def find_set(name: str, given: Path | None, option: str) -> Path:
    if given:
        return given
    if "NAVBENCH_DATA" in os.environ and (folder := Path(os.environ["NAVBENCH_DATA"]) / name).is_dir():
        return folder
    if subprocess.run([str(SCRIPTS / "download.sh"), name], check=False).returncode != 0:
        raise InputError(f"the {name} set could not be fetched; give {option} FOLDER")
    return ROOT / "data" / name


@command
def main() -> None:
    parser = argparse.ArgumentParser(prog="reproduce.sh", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a sample of the queries, into results/quick")
    parser.add_argument("--data", type=Path, metavar="PAPER_SET", help="default: $NAVBENCH_DATA/paper, or a download")
    parser.add_argument("--hpa", type=Path, metavar="HPA_SET", help="default: $NAVBENCH_DATA/hpa, or a download")
    parser.add_argument("--other", type=Path, metavar="OTHER_SET", help="other families of maps, to test PRA* on")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: results")
    parser.add_argument("--resume", action="store_true", help="keep the runs that an earlier call finished")
    arguments = parser.parse_args()

    work = ROOT / "build" / ("reproduce-quick" if arguments.quick else "reproduce")
    paper_set = find_set("paper", arguments.data, "--data")
    for folder in (paper_set, arguments.other):
        if folder and not any(folder.rglob("*.scen")):
            raise InputError(f"{folder}: this is not a folder with .scen files in it; give one that has them")
    given = [paper_set, arguments.hpa, arguments.other, ROOT / "maps", ROOT / "scenarios"]
    folders = [folder.resolve() for folder in given if folder]
    inputs = [file for folder in folders for file in folder.rglob("*") if file.is_file()]
    if any(file.resolve().is_relative_to(work.resolve()) for file in inputs):
        raise InputError(f"{work} is emptied and written to, so it cannot hold an input; move the maps")
    out = arguments.out or ROOT / "results" / ("quick" if arguments.quick else "")
    check_output(out / "README.md", inputs)
    hpa_set = find_set("hpa", arguments.hpa, "--hpa")
    if not any(hpa_set.rglob("*.map")):
        raise InputError(f"{hpa_set}: this is not a folder with .map files in it; give one that has them")
    matplotlib.rcParams.update(STYLE)
    if not arguments.resume:
        shutil.rmtree(work, ignore_errors=True)
    lab = Lab(paper_set, hpa_set, arguments.other, work, arguments.quick)
    for name, text in write_pages(lab, run_experiments(lab)).items():
        (lab.page_folder / name).write_text(text, encoding="utf-8")

    # Only now, so that a run that fails leaves the earlier page whole.
    for file in sorted(lab.page_folder.iterdir()):
        write_output(out / file.name, file.read_bytes(), inputs)
    print(out / "README.md")


if __name__ == "__main__":
    main()
