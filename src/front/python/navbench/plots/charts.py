"""The standard charts. Each draws the compared rows of one radius on the axes that it is given."""
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..results import Results, with_speedup
from ..specs import name_of
from .style import as_label, log_scale, look
from .theme import Looks

PERCENTILES = {"p5": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}


def algorithms_in(rows: pd.DataFrame) -> list[str]:
    return list(rows.algorithm.unique())


def usual_looks(specs: list[str]) -> Looks:
    return {spec: look(spec, specs) for spec in specs}


def length_bins(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """For each algorithm and bin of path length: the mean length, the number of queries, and the percentiles."""
    rows = rows[rows.groupby("algorithm")[column].transform("max") > 0].dropna(subset=column)
    if column == "expanded":
        # The scale is logarithmic, so a query that needs no search is drawn at 1.
        rows = rows.assign(expanded=rows.expanded.clip(lower=1))
    if rows.empty:
        return pd.DataFrame(columns=["algorithm"])
    bins = int(np.clip(len(rows) / rows.algorithm.nunique() / 20, 1, 24))
    width = rows.path_length.max() / bins or 1
    parts = []
    for algorithm, own in rows.groupby("algorithm", sort=False):
        groups = own.groupby((own.path_length // width).clip(upper=bins - 1).rename("bin"))
        percentiles = {name: groups[column].quantile(share) for name, share in PERCENTILES.items()}
        parts.append(
            pd.DataFrame(
                {
                    "algorithm": algorithm,
                    "path_length": groups.path_length.mean(),
                    "queries": groups.size(),
                    **percentiles,
                }
            )
        )
    return pd.concat(parts)


def draw_bands(axes: Axes, bins: pd.DataFrame, style: dict[str, Any]) -> None:
    """The median, in a band from the 25th to the 75th percentile and a paler one from the 5th to the 95th."""
    for low, high, alpha in (("p25", "p75", 0.2), ("p5", "p95", 0.08)):
        axes.fill_between(bins.path_length, bins[low], bins[high], color=style["color"], alpha=alpha, linewidth=0)
    axes.plot(bins.path_length, bins["median"], markevery=1 + len(bins) // 10, **style)


def by_length(axes: Axes, rows: pd.DataFrame, column: str, label: str) -> None:
    bins = length_bins(rows, column)
    if bins.empty:
        return
    for algorithm, own in bins.groupby("algorithm", sort=False):
        draw_bands(axes, own, look(algorithm, algorithms_in(bins)))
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


def excess(axes: Axes, rows: pd.DataFrame, looks: Looks | None = None) -> pd.DataFrame:
    rows = rows.dropna(subset="excess")
    if rows.empty:
        return pd.DataFrame()
    looks = looks or usual_looks(algorithms_in(rows))
    widest = max(rows.groupby("algorithm").excess.quantile(0.99).max(), 1)
    limits = np.linspace(0, widest, 101)
    step = max(10, 2 * rows.algorithm.nunique())
    parts: list[pd.DataFrame] = []
    for algorithm, own in rows.groupby("algorithm", sort=False):
        within = 100 * np.searchsorted(np.sort(own.excess), limits + 1e-4) / len(own)
        # Exact algorithms coincide, so their markers take turns.
        axes.plot(limits, within, markevery=(2 * len(parts), step), **looks[algorithm])
        parts.append(pd.DataFrame({"algorithm": algorithm, "excess_percent": limits, "percent": within}))
    what = "length" if np.allclose(rows.cost, rows.length) else "cost"
    axes.set(xlabel=f"{what} above the optimum of its own model (%)", ylabel="paths within that (%)")
    return pd.concat(parts)


def effort_of(spec: str) -> str:
    return next((part for part in spec.split(":") if part.startswith("f=")), "f=10")


def anytime(axes: Axes, rows: pd.DataFrame, looks: Looks | None = None) -> pd.DataFrame:
    """From the first path through each value of f, for the specs that differ in f alone."""
    rows = rows.dropna(subset=["first_excess", "first_time_ns"])
    families = {
        spec: ":".join(part for part in spec.split(":") if not part.startswith("f=")) for spec in algorithms_in(rows)
    }
    points: list[tuple[str, str, float, float]] = []
    for family, own in rows.groupby(rows.algorithm.map(families), sort=False):
        ends = own.groupby("algorithm")[["time_us", "excess"]].mean()
        ends = ends.loc[sorted(ends.index, key=lambda spec: float(effort_of(spec)[2:]))]
        first = own[own.algorithm == ends.index[0]]
        times = [first.first_time_ns.mean() / 1e3, *ends.time_us]
        excesses = [first.first_excess.mean(), *ends.excess]
        style = look(family, list(dict.fromkeys(families.values())))
        if looks:
            style = looks.get(family, {**looks[ends.index[0]], "label": style["label"]})
        axes.plot(times, excesses, **style)
        efforts = [effort_of(spec) for spec in ends.index]
        points += zip([family] * len(times), ["first path", *efforts], times, excesses)
        for i, name in enumerate(["first path", *efforts]):
            # Where the search has long been over, a greater f lands on the same spot.
            if name != "f=1" and (i < 2 or excesses[i - 1] - excesses[i] > 0.06 * excesses[0] or i == len(efforts)):
                axes.annotate(name, (times[i], excesses[i]), xytext=(5, 4), textcoords="offset points", fontsize=8)
    axes.set(xlabel="mean time (µs)", ylabel="mean excess length (%)")
    axes.margins(x=0.15)
    log_scale(axes, "x")
    return pd.DataFrame(points, columns=["algorithm", "stage", "mean_us", "mean_excess_percent"])


def memory(axes: Axes, rows: pd.DataFrame, results: Results, looks: Looks | None = None) -> pd.DataFrame:
    """An algorithm's indexes on a map, where the result has them, and an estimate of the nodes of a query. One
    that does not report its nodes is left out, since unknown is not zero."""
    points = []
    for algorithm, own in rows.groupby("algorithm", sort=False):
        sizes = results.index_costs(algorithm, own.radius.iloc[0]).bytes
        total = (sizes.mean() if len(sizes) else 0) + own.memory_bytes.mean()
        if total > 0 and own.time_us.mean() > 0:
            style = {**(looks or usual_looks(algorithms_in(rows)))[algorithm], "linestyle": "none"}
            points.append((algorithm, total / 1e6, own.time_us.mean()))
            axes.plot(total / 1e6, own.time_us.mean(), markersize=8, **style)
            if not looks and [name_of(spec) for spec in algorithms_in(rows)].count(name_of(algorithm)) > 1:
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
    return pd.DataFrame(points, columns=["algorithm", "mean_memory_mb", "mean_us"])
