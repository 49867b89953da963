"""The standard charts. Each draws the compared rows of one radius on the axes that it is given."""
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from navlib.results import Results, choose_baseline, with_speedup
from navlib.style import add_legend, as_label, log_scale, look, name_of, new_figure

KINDS = ["time", "speedup", "expansions", "excess", "anytime", "memory"]


def algorithms_in(rows: pd.DataFrame) -> list[str]:
    return list(rows.algorithm.unique())


def by_length(axes: Axes, rows: pd.DataFrame, column: str, label: str) -> None:
    """The median in each bin of path length, in a band from the 25th to the 75th percentile and a paler one from the
    5th to the 95th."""
    rows = rows[rows.groupby("algorithm")[column].transform("max") > 0].dropna(subset=column)
    if column == "expanded":
        # The scale is logarithmic, so a query that needs no search is drawn at 1.
        rows = rows.assign(expanded=rows.expanded.clip(lower=1))
    if rows.empty:
        return
    algorithms = algorithms_in(rows)
    bins = int(np.clip(len(rows) / len(algorithms) / 20, 1, 24))
    width = rows.path_length.max() / bins or 1
    for algorithm, own in rows.groupby("algorithm", sort=False):
        groups = own.groupby((own.path_length // width).clip(upper=bins - 1))
        middles = groups.path_length.mean()
        style = look(algorithm, algorithms)
        for share, alpha in ((0.25, 0.2), (0.05, 0.08)):
            axes.fill_between(
                middles,
                groups[column].quantile(share),
                groups[column].quantile(1 - share),
                color=style["color"],
                alpha=alpha,
                linewidth=0,
            )
        axes.plot(middles, groups[column].median(), markevery=1 + bins // 10, **style)
    axes.set(xlabel="path length", ylabel=label)
    log_scale(axes, "y")


def share_y(panels: list[Axes]) -> None:
    """One logarithmic axis, which spans the data of all the panels. Call it once that is drawn."""
    for axes in panels[1:]:
        panels[0].update_datalim(axes.dataLim.get_points(), updatex=False)
        axes.sharey(panels[0])
    log_scale(panels[0], "y")
    panels[0].autoscale(axis="y")


def speedup(axes: Axes, rows: pd.DataFrame, baseline: str) -> None:
    by_length(axes, with_speedup(rows, baseline), "speedup", f"speed-up over {as_label(baseline)}")
    if axes.has_data():
        axes.axhline(1, color="black", linewidth=0.8)


def excess(axes: Axes, rows: pd.DataFrame) -> None:
    rows = rows.dropna(subset="excess")
    if rows.empty:
        return
    widest = max(rows.groupby("algorithm").excess.quantile(0.99).max(), 1)
    limits = np.linspace(0, widest, 101)
    for algorithm, own in rows.groupby("algorithm", sort=False):
        within = np.searchsorted(np.sort(own.excess), limits + 1e-4) / len(own)
        axes.plot(limits, 100 * within, markevery=10, **look(algorithm, algorithms_in(rows)))
    axes.set(xlabel="length above the optimum of its own model (%)", ylabel="paths within that (%)")


def effort_of(spec: str) -> str:
    return next((part for part in spec.split(":") if part.startswith("f=")), "f=10")


def anytime(axes: Axes, rows: pd.DataFrame) -> None:
    """From the first path through each value of f, for the specs that differ in f alone."""
    rows = rows.dropna(subset=["first_excess", "first_time_ns"])
    families = {
        spec: ":".join(part for part in spec.split(":") if not part.startswith("f=")) for spec in algorithms_in(rows)
    }
    for family, own in rows.groupby(rows.algorithm.map(families), sort=False):
        ends = own.groupby("algorithm")[["time_us", "excess"]].mean()
        ends = ends.loc[sorted(ends.index, key=lambda spec: float(effort_of(spec)[2:]))]
        first = own[own.algorithm == ends.index[0]]
        times = [first.first_time_ns.mean() / 1e3, *ends.time_us]
        excesses = [first.first_excess.mean(), *ends.excess]
        axes.plot(times, excesses, **look(family, list(dict.fromkeys(families.values()))))
        efforts = [effort_of(spec) for spec in ends.index]
        for i, name in enumerate(["first path", *efforts]):
            # Where the search has long been over, a greater f lands on the same spot.
            if name != "f=1" and (i < 2 or excesses[i - 1] - excesses[i] > 0.06 * excesses[0] or i == len(efforts)):
                axes.annotate(name, (times[i], excesses[i]), xytext=(5, 4), textcoords="offset points", fontsize=8)
    axes.set(xlabel="mean time (µs)", ylabel="mean length above the optimum (%)")
    axes.margins(x=0.15)
    log_scale(axes, "x")


def memory(axes: Axes, rows: pd.DataFrame, results: Results) -> None:
    """An algorithm's indexes on a map, where the result has them, and the nodes of a query."""
    for algorithm, own in rows.groupby("algorithm", sort=False):
        sizes = results.index_costs(algorithm, own.radius.iloc[0]).bytes
        total = (sizes.mean() if len(sizes) else 0) + own.memory_bytes.fillna(0).mean()
        if total > 0 and own.time_us.mean() > 0:
            style = {**look(algorithm, algorithms_in(rows)), "linestyle": "none"}
            axes.plot(total / 1e6, own.time_us.mean(), markersize=8, **style)
            if [name_of(spec) for spec in algorithms_in(rows)].count(name_of(algorithm)) > 1:
                axes.annotate(
                    style["label"],
                    (total / 1e6, own.time_us.mean()),
                    xytext=(7, -3),
                    textcoords="offset points",
                    fontsize=8,
                )
    axes.set(
        xlabel="mean memory: indexes and one query (MB)" if len(results.indexes) else "mean memory of a query (MB)",
        ylabel="mean time (µs)",
    )
    log_scale(axes, "x")
    log_scale(axes, "y")


def draw(kind: str, results: Results, rows: pd.DataFrame, baseline: str) -> Figure | None:
    """Nothing where the rows have nothing of this kind to show."""
    figure, (axes,) = new_figure()
    if kind == "time":
        by_length(axes, rows, "time_us", "time (µs)")
    elif kind == "speedup":
        speedup(axes, rows, baseline)
    elif kind == "expansions":
        by_length(axes, rows, "expanded", "nodes expanded")
    elif kind == "memory":
        memory(axes, rows, results)
    else:
        {"excess": excess, "anytime": anytime}[kind](axes, rows)
    add_legend(axes)
    return figure if axes.has_data() else None


def standard_figures(results: Results, baseline: str | None, kinds: list[str]) -> Iterator[tuple[str, float, Figure]]:
    """Each kind at each radius."""
    baseline = choose_baseline(results.rows, baseline)
    radii = sorted(results.rows.radius.unique())
    for radius in radii:
        rows = results.compared(radius)
        for kind in kinds if len(rows) else []:
            if figure := draw(kind, results, rows, baseline):
                if radii != [0]:
                    figure.axes[0].set_title(f"radius {radius:g}")
                yield kind, radius, figure
