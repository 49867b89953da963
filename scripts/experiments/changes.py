"""Claim 8: groups that share a path, and maps that change."""
import json
import sys
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from experiments.findings import PUBLISHED, THESIS, VERSIONS, Finding, Outcome, Version, markdown_table, twice
from experiments.lab import Lab
from launch import ROOT
from navbench.plots.style import LOOKS, add_legend, log_scale, look, new_figure

CROSSINGS = {"dungeon.map": ("159,163", "8,14"), "forest_cliffs.map": ("235,235", "120,25")}
UPDATED = ["astar", "jps", "pra", "ta", "tra", *PUBLISHED.specs("ta", "tra")]


def march(lab: Lab, sizes: list[int], version: Version) -> pd.DataFrame:
    """Totals over the maps, by plan and number of units."""
    print("running groups", file=sys.stderr)
    reports = []
    for name, (start, goal) in CROSSINGS.items():
        crossing = [ROOT / "maps" / name, "--from", start, "--to", goal, "-a", version.spec("tra")]
        for size in sizes:
            for plan in ("shared", "each"):
                reports += json.loads(lab.navbench("group", *crossing, "--agents", size, "--plan", plan, "--json"))
    return pd.DataFrame(reports).groupby(["plan", "agents"]).sum(numeric_only=True)


def update_times(lab: Lab) -> pd.DataFrame:
    """Mean microseconds for a building of 8x8 cells to go up or come down, by algorithm and way of updating."""
    scenarios: list[Path] = []
    for file in sorted(lab.paper_set.rglob("*.map"))[:: 40 if lab.quick else 10]:
        scenarios.append(lab.work / f"changing-{file.stem}.scen")
        lab.navbench(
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
            20 if lab.quick else 40,
            "-o",
            scenarios[-1],
        )
    times = {}
    for way in ("in-place", "rebuild"):
        lab.run(way, *scenarios, "-a", ",".join(UPDATED), "--update", way)
        times[way] = {name: row["update_per_edit_us"] for name, row in lab.summary(way).items()}
    return pd.DataFrame(times)


def draw(groups: pd.DataFrame, updates: pd.DataFrame) -> Figure:
    shared, each = groups.loc["shared"], groups.loc["each"]
    figure, panels = new_figure(2)
    for label, own, line in (
        ("planning, a path each", each.planning_ms, "--"),
        ("planning, one path", shared.planning_ms, "-"),
    ):
        panels[0].plot(own.index, own.to_numpy(), color=LOOKS["tra"][0], marker="D", linestyle=line, label=label)
    panels[0].plot(shared.index, shared.steering_ms.to_numpy(), color="#999999", marker="o", label="steering")
    panels[0].set(xlabel="units", ylabel="time over both maps (ms)")
    panels[0].legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, fontsize=9)
    for name, own in updates.iterrows():
        panels[1].plot(["rebuilt", "in place"], [own["rebuild"], own["in-place"]], **look(name, [name]))
    panels[1].set(ylabel="time for one edit (µs)", xmargin=0.2)
    log_scale(panels[0], "x")
    for axes in panels:
        log_scale(axes, "y")
    add_legend(panels[1])
    return figure


def group_table(version: Version, groups: pd.DataFrame) -> str:
    shared, each = groups.loc["shared"], groups.loc["each"]
    return markdown_table(
        [
            f"Units on each of two maps, {version.title.lower()}",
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
            for size in shared.index
        ),
    )


def groups_and_updates(lab: Lab) -> Finding:
    sizes = [10, 50] if lab.quick else [10, 20, 50, 100, 200, 500]
    groups = {version: march(lab, sizes, version) for version in VERSIONS}
    updates = update_times(lab)
    gains = updates["rebuild"] / updates["in-place"]

    def test(version: Version) -> Outcome:
        shared, each = groups[version].loc["shared"], groups[version].loc["each"]
        ta, tra = gains[version.specs("ta", "tra")]
        return Outcome(
            [shared.stuck.sum() == 0 and shared.searches.sum() < each.searches.sum(), ta > 1 and tra > 1],
            f"Sharing takes {shared.searches.sum()} searches in place of {each.searches.sum():,}, and leaves "
            rf"{shared.stuck.sum()} units stuck. An edit in place is {ta:.0f} times as fast as a rebuild for TA\*, and "
            rf"{tra:.0f} times for TRA\*.",
        )

    def planning_share(version: Version) -> str:
        each = groups[version].loc["each"]
        return f"{each.planning_ms.sum() / (each.planning_ms + each.steering_ms).sum():.0%} {version.title.lower()}"

    update_table = markdown_table(
        ["One 8x8 edit at 512x512", "In place, µs", "Rebuilt, µs", "Ratio"],
        (
            [f"`{name}`", f"{own['in-place']:,.0f}", f"{own['rebuild']:,.0f}", f"{gains[name]:.0f}"]
            for name, own in updates.iterrows()
        ),
    )
    return Finding(
        "A group can share one path, and updating a triangulation in place beats rebuilding it",
        THESIS,
        twice(test),
        "The claim is taken to hold if sharing saves searches and leaves no unit stuck, and if an edit in place is "
        "faster than a rebuild. Both versions use navbench's steering and its repair of the mesh. With a path for each "
        "unit, planning's share of the time for planning and steering is "
        f"{' and '.join(map(planning_share, VERSIONS))}.",
        lab.keep_both(
            lambda version: draw(groups[version], updates.loc[["astar", "jps", "pra", *version.specs("ta", "tra")]]),
            "groups-and-updates",
            "Planning by group size, and the cost of one edit",
        ),
        "\n".join([*(group_table(version, own) for version, own in groups.items()), update_table]),
    )
