#!/usr/bin/env python3
"""Run the experiments that test the published claims, and write their page."""
import argparse
import os
import shutil
import subprocess
from pathlib import Path

import navlib.plotting_python  # noqa: F401
from experiments import changes, modern, quality, shapes, speed
from experiments.lab import Finding, Lab
from navlib.program import ROOT, SCRIPTS, Refusal, run_script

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
]

INTRODUCTION = """# The published claims, tested

`scripts/reproduce.sh{flag}` wrote this page and every number on it. Claims 1 to 8 are from Emil Keränen,
"Pathfinding algorithms in video games" (bachelor's thesis, University of Jyväskylä, 2018), which takes 1 to 5 and 7
from Demyen and Buro (2006). Claims 9 and 10 are second-hand accounts of the PRA\\* and TRA\\* papers, whose full
texts were not at hand.

The paper set is {maps} Baldur's Gate and Warcraft III maps, of which {queries:,} queries were run. That it is the
set of those papers is inferred, not confirmed. Every answer was checked, and every algorithm is tuned, A\\*
included. Excess is length above the optimum of the algorithm's own model. In figures by path length, lines are
medians, and bands span the 25th to 75th and the 5th to 95th percentile.

One pass and one job on {cpu}, with {compiler}; navbench {version}.
"""


def find_paper_set(given: Path | None) -> Path:
    if given:
        return given
    if "NAVBENCH_DATA" in os.environ:
        return Path(os.environ["NAVBENCH_DATA"]) / "paper"
    if subprocess.run([str(SCRIPTS / "download.sh"), "paper"], check=False).returncode != 0:
        raise Refusal("the paper set could not be fetched; give --data FOLDER")
    return ROOT / "data" / "paper"


def section(title: str, finding: Finding) -> str:
    figures = "".join(f"![{caption}]({file})\n\n" for file, caption in finding.figures.items())
    return f"## {title}\n\n**{finding.verdict}.** {finding.result} {finding.rule}\n\n{figures}{finding.details}\n"


def write_page(lab: Lab) -> str:
    findings = [experiment(lab) for experiment in EXPERIMENTS]
    meta = lab.paper.metas[0]
    queries = lab.paper.rows[lab.paper.rows.algorithm == "astar"]
    text = INTRODUCTION.format(
        flag=" --quick" if lab.quick else "",
        maps=queries["map"].nunique(),
        queries=len(queries),
        cpu=meta["cpu"],
        compiler=meta["compiler"],
        version=meta["version"],
    )
    text += "\n| | Claim | Verdict | Our number |\n|--:|---|---|---|\n"
    for number, finding in enumerate(findings, 1):
        text += f"| {number} | {finding.claim} | {finding.verdict} | {finding.result} |\n"
    for number, finding in enumerate(findings, 1):
        text += "\n" + section(f"{number}. {finding.claim}", finding)
    today = modern.tra_today(lab)
    return text + "\n" + section(today.claim, today)


def main() -> None:
    parser = argparse.ArgumentParser(prog="reproduce.sh", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a sample of the queries, into results/quick")
    parser.add_argument("--data", type=Path, metavar="PAPER_SET", help="default: $NAVBENCH_DATA/paper, or a download")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: results")
    parser.add_argument("--resume", action="store_true", help="keep the runs that an earlier call finished")
    arguments = parser.parse_args()

    work = ROOT / "build" / ("reproduce-quick" if arguments.quick else "reproduce")
    paper_set = find_paper_set(arguments.data)
    if not arguments.resume:
        shutil.rmtree(work, ignore_errors=True)
    lab = Lab(paper_set, work, arguments.quick)
    (lab.page_folder / "README.md").write_text(write_page(lab), encoding="utf-8")

    # Only now, so that a run that fails leaves the earlier page whole.
    out = arguments.out or ROOT / "results" / ("quick" if arguments.quick else "")
    shutil.copytree(lab.page_folder, out, dirs_exist_ok=True)
    print(out / "README.md")


if __name__ == "__main__":
    run_script(main)
