"""Claim 8: groups that share a path, and maps that change."""
import json
import sys
from pathlib import Path

import pandas as pd

from experiments.lab import Finding, Lab, markdown_table, verdict
from navlib.program import ROOT, navbench
from navlib.style import LOOKS, add_legend, log_scale, look, new_figure

CROSSINGS = {"dungeon.map": ("159,163", "8,14"), "forest_cliffs.map": ("235,235", "120,25")}
UPDATED = ["astar", "jps", "pra", "ta", "tra"]


def march(sizes: list[int]) -> pd.DataFrame:
    print("running groups", file=sys.stderr)
    return pd.DataFrame(
        [
            json.loads(
                navbench(
                    "group",
                    ROOT / "maps" / name,
                    "--from",
                    start,
                    "--to",
                    goal,
                    "--agents",
                    size,
                    "--plan",
                    plan,
                    "--json",
                )
            )[0]
            for name, (start, goal) in CROSSINGS.items()
            for size in sizes
            for plan in ("shared", "each")
        ]
    )


def update_times(lab: Lab) -> pd.DataFrame:
    """Mean microseconds for a building of 8x8 cells to go up or come down, by algorithm and way of updating."""
    scenarios: list[Path] = []
    for file in sorted(lab.paper_set.rglob("*.map"))[:: 40 if lab.quick else 10]:
        scenarios.append(lab.work / f"changing-{file.stem}.scen")
        navbench(
            "generate",
            "scenario",
            file,
            "--size",
            "512x512",
            "--changes",
            "buildings",
            "--per-edit",
            1,
            "--edits",
            20 if lab.quick else 100,
            "-o",
            scenarios[-1],
        )
    times = {}
    for way in ("in-place", "rebuild"):
        lab.run(way, *scenarios, "-a", ",".join(UPDATED), "--update", way)
        times[way] = {name: row["mean_update_us"] for name, row in lab.summary(way).items()}
    return pd.DataFrame(times)


def groups_and_updates(lab: Lab) -> Finding:
    sizes = [10, 50, 200] if lab.quick else [10, 20, 50, 100, 200, 500]
    totals = march(sizes).groupby(["plan", "agents"]).sum(numeric_only=True)
    shared, each = totals.loc["shared"], totals.loc["each"]
    updates = update_times(lab)
    gains = updates["rebuild"] / updates["in-place"]

    figure, panels = new_figure(2)
    for label, own, line in (
        ("planning, a path each", each.planning_ms, "--"),
        ("planning, one path", shared.planning_ms, "-"),
    ):
        panels[0].plot(sizes, own.to_numpy(), color=LOOKS["tra"][0], marker="D", linestyle=line, label=label)
    panels[0].plot(sizes, shared.steering_ms.to_numpy(), color="#999999", marker="o", label="steering")
    panels[0].set(xlabel="units", ylabel="time over both maps (ms)")
    panels[0].legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, fontsize=9)
    for name, own in updates.iterrows():
        panels[1].plot(["rebuilt", "in place"], [own["rebuild"], own["in-place"]], **look(name, UPDATED))
    panels[1].set(ylabel="time for one edit (µs)", xmargin=0.2)
    log_scale(panels[0], "x")
    for axes in panels:
        log_scale(axes, "y")
    add_legend(panels[1])

    details = markdown_table(
        [
            "Units on each of two maps",
            "Searches, shared",
            "Searches, each",
            "Planning ms, shared",
            "Planning ms, each",
            "Steering ms",
            "Stuck",
        ],
        (
            [
                f"{size}",
                f"{shared.searches[size]}",
                f"{each.searches[size]}",
                f"{shared.planning_ms[size]:.1f}",
                f"{each.planning_ms[size]:.1f}",
                f"{shared.steering_ms[size]:,.0f}",
                f"{shared.stuck[size] + each.stuck[size]}",
            ]
            for size in sizes
        ),
    )
    details += "\n" + markdown_table(
        ["One 8x8 edit at 512x512", "In place, µs", "Rebuilt, µs", "Ratio"],
        (
            [f"`{name}`", f"{own['in-place']:,.0f}", f"{own['rebuild']:,.0f}", f"{gains[name]:.0f}"]
            for name, own in updates.iterrows()
        ),
    )
    return Finding(
        "A group can share one path, and updating a triangulation in place beats rebuilding it",
        verdict(
            shared.stuck.sum() == 0 and shared.searches.sum() < each.searches.sum(),
            gains["ta"] > 1 and gains["tra"] > 1,
        ),
        f"{shared.searches.sum()} searches in place of {each.searches.sum():,}, with "
        f"{shared.stuck.sum()} units stuck. An "
        rf"edit in place is {gains['ta']:.0f} times faster for TA\*, and {gains['tra']:.0f} times for TRA\*.",
        "Even with a path each, planning is "
        f"{each.planning_ms.sum() / (each.planning_ms + each.steering_ms).sum():.0%} "
        "of the time that planning and steering take.",
        lab.keep(figure, "groups-and-updates", "Planning by group size, and the cost of one edit"),
        details,
    )
