"""Claims 1 to 4: how fast TRA* is, and why."""
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from experiments.findings import (
    GAMES,
    PUBLISHED,
    THESIS_AFTER_PAPER,
    VERSIONS,
    Finding,
    Outcome,
    Version,
    markdown_table,
    only,
    twice,
)
from experiments.lab import Lab
from navbench.plots import charts
from navbench.results import with_speedup
from navbench.plots.style import LOOKS, add_legend, log_scale, new_figure

# The paper measures F in time, so both versions do.
TA = "ta:clock=time"
TRA = "tra:clock=time"
TRA_FIRST_PATH = "tra:clock=time:f=1"


def times_as_fast(row: dict[str, Any]) -> str:
    return f"{row['speedup']:.1f} times as fast (95% interval {row['speedup_low']:.1f} to {row['speedup_high']:.1f})"


def every_pairing(lab: Lab, algorithm: str, baseline: str) -> str:
    """The two tests differ on both sides of the comparison, and this table changes one side at a time."""
    baselines = [version.spec(baseline) for version in VERSIONS]
    return (
        "The two tests differ on both sides of the comparison. In this table of speed-ups in total time, a step "
        "along a row or a column changes only one side.\n\n"
    ) + markdown_table(
        ["Algorithm", *(f"Over `{spec}`" for spec in baselines)],
        (
            [f"`{spec}`", *(f"{lab.summary('paper', other)[spec]['speedup']:.1f}" for other in baselines)]
            for spec in (version.spec(algorithm) for version in VERSIONS)
        ),
    )


def by_game(lab: Lab, specs: list[str]) -> Figure:
    """The first spec is the baseline."""
    rows = only(lab.paper_rows, *specs)
    figure, panels = new_figure(rows["set"].nunique())
    for axes, (game, own) in zip(panels, rows.groupby("set")):
        charts.speedup(axes, own, specs[0])
        axes.set_title(GAMES.get(game, game))
    charts.share_y(panels)
    add_legend(panels[-1])
    return figure


def speedup_table(paired: dict[Version, pd.DataFrame]) -> str:
    return markdown_table(
        ["Algorithm", "Over", "Game", "In total time", "Median", "95th percentile"],
        (
            [
                f"`{algorithm}`",
                f"`{version.spec('astar')}`",
                GAMES.get(game, game),
                f"{own.baseline_us.sum() / own.time_us.sum():.1f}",
                f"{own.speedup.median():.1f}",
                f"{own.speedup.quantile(0.95):.1f}",
            ]
            for version, rows in paired.items()
            for (algorithm, game), own in rows.groupby(["algorithm", "set"])
        ),
        text_columns=3,
    )


def tra_against_astar(lab: Lab) -> Finding:
    specs = ["astar", "pra", TA, TRA, TRA_FIRST_PATH]
    paired = {
        version: with_speedup(only(lab.paper_rows, *version.specs(*specs)), version.spec("astar"))
        for version in VERSIONS
    }

    def test(version: Version) -> Outcome:
        rows = only(paired[version], version.spec(TRA))
        far_faster = rows.speedup >= 20
        total = lab.summary("paper", version.spec("astar"))[version.spec(TRA)]
        return Outcome(
            list(far_faster.groupby(rows["set"]).mean() >= 0.05),
            rf"In total TRA\* is {times_as_fast(total)}. It is at least 20 times as fast on {far_faster.mean():.0%} of "
            "the queries.",
        )

    return Finding(
        r"TRA\* is in some cases tens of times faster than A\*",
        THESIS_AFTER_PAPER,
        twice(test),
        "The claim is taken to hold if, in each game, one query in twenty is at least 20 times as fast. "
        r"TRA\* runs with F = 10, measured in time. The two sides also differ in their models: A\* finds the shortest "
        r"path on the grid, and TRA\* a path at any angle, which it may not have proven shortest.",
        lab.keep_both(
            lambda version: by_game(lab, version.specs(*specs)), "speedup", r"Speed-up over A\* by path length"
        ),
        every_pairing(lab, TRA, "astar") + "\n" + speedup_table(paired),
    )


def tra_against_pra(lab: Lab) -> Finding:
    specs = ["pra", TRA_FIRST_PATH, TRA]

    def test(version: Version) -> Outcome:
        summary = lab.summary("paper", version.spec("pra"))
        tra, pra = summary[version.spec(TRA)], summary[version.spec("pra")]
        return Outcome(
            [tra["speedup_low"] >= 2, tra["mean_excess_percent"] <= pra["mean_excess_percent"]],
            rf"TRA\* is {times_as_fast(tra)}. Its mean excess is {tra['mean_excess_percent']:.3f}%, and that of PRA\* "
            f"is {pra['mean_excess_percent']:.3f}%.",
        )

    summary = lab.summary("paper")
    quality = markdown_table(
        ["Algorithm", "Mean µs", "Mean excess", "95th percentile", "Worst"],
        (
            [
                f"`{name}`",
                f"{summary[name]['mean_us']:.1f}",
                *(f"{summary[name][f'{key}_excess_percent']:.3f}%" for key in ("mean", "p95", "max")),
            ]
            for version in VERSIONS
            for name in version.specs(*specs)
        ),
    )
    return Finding(
        r"TRA\* clearly beats PRA\* too",
        THESIS_AFTER_PAPER,
        twice(test),
        r"The claim is taken to hold if TRA\* is at least twice as fast, and its mean excess is no greater.",
        lab.keep_both(
            lambda version: by_game(lab, version.specs(*specs)), "against-pra", r"Speed-up over PRA\* by path length"
        ),
        every_pairing(lab, TRA, "pra") + "\n" + quality,
    )


def fewer_nodes(lab: Lab) -> Finding:
    def test(version: Version) -> Outcome:
        summary = lab.summary("paper", version.spec("astar"))
        astar, tra = summary[version.spec("astar")], summary[version.spec(TRA)]
        fewer = astar["mean_expanded"] / tra["mean_expanded"]
        return Outcome(
            [fewer >= max(10, tra["speedup"])],
            rf"A\* expands {fewer:,.0f} times as many nodes as TRA\*. A node of TRA\* takes "
            f"{fewer / tra['speedup']:.1f} times as long.",
        )

    def draw(version: Version) -> Figure:
        figure, (axes,) = new_figure()
        rows = only(lab.paper_rows, *version.specs("astar", "pra", TA, TRA))
        charts.by_length(axes, rows, "expanded", "nodes expanded")
        add_legend(axes)
        return figure

    counts = {
        "Cells": ("moves", "cells"),
        "Triangles": ("mesh", "triangles"),
        "Nodes of degree 3": ("reduction", "degree_3"),
    }
    sizes = markdown_table(
        ["Mean per map", *counts],
        (
            [
                GAMES.get(game, game),
                *(f"{own[own['index'] == index][count].mean():,.0f}" for index, count in counts.values()),
            ]
            for game, own in lab.paper.indexes.groupby("set")
        ),
    )
    return Finding(
        "The gain comes from searching far fewer nodes",
        THESIS_AFTER_PAPER,
        twice(test),
        "The claim is taken to hold if the nodes fall at least tenfold, and by no less than the time.",
        lab.keep_both(draw, "expansions", "Expansions by path length"),
        sizes,
    )


def triangulation_cost(lab: Lab) -> Finding:
    indexes = lab.paper.indexes
    maps = indexes.pivot_table(index=["set", "map"], columns="index", values="build_ns")
    triangles = indexes[indexes["index"] == "triangulation"].set_index(["set", "map"]).triangles
    steps = {
        "Tracing the walls, which scans the cells": ["walls"],
        "Triangulating": ["triangulation"],
        "Widths, point location and reduction": ["mesh", "reduction"],
        f"Sums of angles, only for `{PUBLISHED.spec('tra')}`": ["corridor angles"],
    }
    cost = {step: maps[names].sum().sum() / triangles.sum() / 1e3 for step, names in steps.items()}
    figure, (axes,) = new_figure()
    for label, names, (colour, marker) in (
        ("triangulation", ["triangulation"], LOOKS["ta"]),
        ("with all that TRA* needs", [name for step in steps.values() for name in step], LOOKS["tra"]),
    ):
        axes.plot(
            triangles, maps[names].sum(axis=1)[triangles.index] / 1e6, marker, color=colour, alpha=0.6, label=label
        )
    axes.set(xlabel="triangles", ylabel="build time (ms)")
    log_scale(axes, "x")
    log_scale(axes, "y")
    add_legend(axes)

    def test(version: Version) -> Outcome:
        break_even = lab.summary("paper", version.spec("astar"))[version.spec(TRA)]["break_even"]
        payback = (
            "never pay for themselves"
            if break_even is None
            else f"pay for themselves after {break_even:,} queries on a map"
        )
        return Outcome(
            [cost["Triangulating"] <= 20],
            rf"Triangulating takes {cost['Triangulating']:.2f} µs a triangle. "
            rf"Against A\*, the indexes of TRA\* {payback}.",
        )

    return Finding(
        "Triangulating costs about 20 µs a triangle, on the hardware of 2006",
        THESIS_AFTER_PAPER,
        twice(test),
        "On a newer machine the figure can be tested only as an upper bound. Both versions use CGAL's triangulation "
        "and not the authors', so both verdicts rest on one measurement, and only the payback differs.",
        lab.keep(figure, "build-time", "Build time against triangles"),
        markdown_table(["Step", "µs a triangle"], ([step, f"{value:.2f}"] for step, value in cost.items())),
    )
