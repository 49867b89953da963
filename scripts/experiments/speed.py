"""Claims 1 to 4: how fast TRA* is, and why."""
import pandas as pd

from experiments.lab import GAMES, Finding, Lab, markdown_table, only, verdict
from navlib import charts
from navlib.results import with_speedup
from navlib.style import LOOKS, add_legend, log_scale, new_figure


def by_game(lab: Lab, rows: pd.DataFrame, baseline: str, name: str) -> dict[str, str]:
    figure, panels = new_figure(rows["set"].nunique())
    for axes, (game, own) in zip(panels, rows.groupby("set")):
        charts.speedup(axes, own, baseline)
        axes.set_title(GAMES.get(game, game))
        axes.sharey(panels[0])
    add_legend(panels[-1])
    return lab.keep(figure, name, f"Speed-up over {baseline} by path length")


def speedup_table(rows: pd.DataFrame) -> str:
    return markdown_table(
        ["Game", "Algorithm", "In total time", "Median", "95th percentile"],
        (
            [
                GAMES.get(game, game),
                f"`{algorithm}`",
                f"{own.baseline_us.sum() / own.time_us.sum():.1f}",
                f"{own.speedup.median():.1f}",
                f"{own.speedup.quantile(0.95):.1f}",
            ]
            for (game, algorithm), own in rows.groupby(["set", "algorithm"])
        ),
    )


def tra_against_astar(lab: Lab) -> Finding:
    rows = only(lab.paper_rows, "astar", "pra", "ta", "tra", "tra:f=1")
    paired = with_speedup(rows, "astar")
    tra = lab.summary("paper")["tra"]
    shares = only(paired, "tra").groupby("set").speedup.apply(lambda speedup: (speedup >= 20).mean())
    return Finding(
        r"TRA\* is in some cases tens of times faster than A\*",
        verdict(*(shares >= 0.05)),
        f"{tra['speedup']:.1f} times in total (95% interval {tra['speedup_low']:.1f} to "
        f"{tra['speedup_high']:.1f}), and "
        f"20 times or more on {(only(paired, 'tra').speedup >= 20).mean():.0%} of queries.",
        "The claim is taken to hold where, in each game, one query in twenty is 20 times faster.",
        by_game(lab, rows, "astar", "speedup"),
        speedup_table(paired),
    )


def tra_against_pra(lab: Lab) -> Finding:
    summary = lab.summary("paper", "pra")
    tra, pra = summary["tra"], summary["pra"]
    quality = markdown_table(
        ["Algorithm", "Mean µs", "Mean excess", "95th percentile", "Worst"],
        (
            [
                f"`{name}`",
                f"{summary[name]['mean_us']:.1f}",
                *(f"{summary[name][f'{key}_excess_percent']:.3f}%" for key in ("mean", "p95", "max")),
            ]
            for name in ("pra", "tra:f=1", "tra")
        ),
    )
    return Finding(
        r"TRA\* clearly beats PRA\* too",
        verdict(tra["speedup_low"] >= 2, tra["mean_excess_percent"] <= pra["mean_excess_percent"]),
        f"{tra['speedup']:.1f} times faster ({tra['speedup_low']:.1f} to {tra['speedup_high']:.1f}), "
        "with a mean excess of "
        f"{tra['mean_excess_percent']:.3f}% against {pra['mean_excess_percent']:.3f}%.",
        "Clearly is taken to mean twice as fast, with paths no worse.",
        by_game(lab, only(lab.paper_rows, "pra", "tra", "tra:f=1"), "pra", "against-pra"),
        quality,
    )


def fewer_nodes(lab: Lab) -> Finding:
    summary = lab.summary("paper")
    fewer = summary["astar"]["mean_expanded"] / summary["tra"]["mean_expanded"]
    indexes = lab.paper.indexes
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
            for game, own in indexes.groupby("set")
        ),
    )
    figure, (axes,) = new_figure()
    charts.by_length(axes, only(lab.paper_rows, "astar", "pra", "ta", "tra"), "expanded", "nodes expanded")
    add_legend(axes)
    return Finding(
        "The gain comes from searching far fewer nodes",
        verdict(fewer >= max(10, summary["tra"]["speedup"])),
        rf"TRA\* expands {fewer:,.0f} times fewer nodes than A\*, and each costs "
        f"{fewer / summary['tra']['speedup']:.0f} times as much.",
        "The claim holds where the nodes fall tenfold, and by no less than the time.",
        lab.keep(figure, "expansions", "Expansions by path length"),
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
    break_even = lab.summary("paper")["tra"]["break_even"]
    return Finding(
        "Triangulating costs about 20 µs a triangle, on the hardware of 2006",
        verdict(cost["Triangulating"] <= 20),
        f"{cost['Triangulating']:.2f} µs a triangle. "
        + (
            rf"All of TRA\*'s indexes have paid for themselves after {break_even:,} queries on a map."
            if break_even is not None
            else r"TRA\*'s indexes never pay for themselves."
        ),
        "On a newer machine the figure can be tested only as an upper bound.",
        lab.keep(figure, "build-time", "Build time against triangles"),
        markdown_table(["Step", "µs a triangle"], ([step, f"{value:.2f}"] for step, value in cost.items())),
    )
