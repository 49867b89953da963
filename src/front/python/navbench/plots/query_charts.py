"""Scatter, cactus and profile plots. Unlike the other charts, they also show the queries that an algorithm failed."""
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ..results import QUERY
from .style import log_scale
from .theme import Theme, log_scale_of_panels

Drawing = tuple[Figure, pd.DataFrame]

# The column, its label, and the value at which a logarithmic axis draws zero.
QUANTITIES = {"time": ("time_us", "time (µs)", 1e-3), "expanded": ("expanded", "nodes expanded", 1.0)}


def by_query(rows: pd.DataFrame, quantity: str) -> pd.DataFrame:
    """A column for each algorithm that solved a query, and a row for each query that one solved. A value is infinite
    where the algorithm failed, and missing where it was not asked."""
    column, _, floor = QUANTITIES[quantity]
    values = rows[column].clip(lower=floor).where(rows.status == "ok", np.inf)
    table = rows.assign(value=values).groupby([*QUERY, "algorithm"]).value.median().unstack()
    solved = np.isfinite(table)
    return table.loc[solved.any(axis=1), [spec for spec in rows.algorithm.unique() if solved[spec].any()]]


def scatter(rows: pd.DataFrame, theme: Theme, quantity: str, baseline: str) -> Drawing | None:
    table = by_query(rows, quantity)
    rivals = [spec for spec in table if spec != baseline]
    if baseline not in table or not rivals:
        return None
    label = QUANTITIES[quantity][1]
    finite = table.where(np.isfinite(table))
    low, edge = finite.min().min() / 1.5, finite.max().max() * 2
    figure, panels = theme.panels(rivals, f"{label} of {theme.label(baseline)}", label)
    parts = []
    for axes, spec in zip(panels, rivals):
        pairs = pd.DataFrame({"algorithm": spec, "baseline": baseline, "x": table[baseline], "y": table[spec]}).dropna()
        pairs = pairs[np.isfinite(pairs.x) | np.isfinite(pairs.y)]
        parts.append(pairs.reset_index())
        is_solved = np.isfinite(pairs.x + pairs.y)
        solved, failed = pairs[is_solved], pairs[~is_solved].replace(np.inf, edge)
        is_crowded = len(solved) > 300
        dots = {"markersize": 1.5 if is_crowded else 3, "alpha": 0.3 if is_crowded else 0.8, "markeredgewidth": 0}
        axes.plot(solved.x, solved.y, "o", color=theme.looks[spec]["color"], rasterized=is_crowded, **dots)
        axes.plot(failed.x, failed.y, "x", color="black", markersize=4, clip_on=False, in_layout=False)
        axes.plot([low, edge], [low, edge], color="black", linewidth=0.7)
        count = f"{1000 * (pairs.y < pairs.x).sum() // max(len(pairs), 1) / 10:g}% below"
        axes.set_title(theme.label(spec), pad=1.5 * axes.title.get_fontsize())
        axes.text(0.5, 1.03, count, transform=axes.transAxes, ha="center", fontsize="small", in_layout=False)
        if len(failed):
            axes.text(0.04, 0.8, f"× {len(failed):,} unsolved", transform=axes.transAxes, fontsize="small")
    log_scale_of_panels(panels[0], "x")
    log_scale_of_panels(panels[0], "y")
    panels[0].set(xlim=(low, edge), ylim=(low, edge))
    return figure, pd.concat(parts)


def cactus(rows: pd.DataFrame, theme: Theme, quantity: str) -> Drawing | None:
    """Over the queries that every algorithm was asked."""
    table = by_query(rows, quantity).dropna()
    if table.empty:
        return None
    column, label, _ = QUANTITIES[quantity]
    figure, axes = theme.figure()
    parts = []
    for spec in table:
        values = np.sort(table[spec][np.isfinite(table[spec])])
        parts.append(pd.DataFrame({"algorithm": spec, "solved": np.arange(1, len(values) + 1), column: values}))
        theme.draw_steps(axes, spec, parts[-1].solved.to_numpy(), values, "pre")
    axes.set(xlabel="queries solved", ylabel=f"limit on a query's {label}")
    axes.locator_params(axis="x", integer=True, nbins=5)
    log_scale(axes, "y")
    theme.add_legend(axes)
    return figure, pd.concat(parts)


def profile(rows: pd.DataFrame, theme: Theme, quantity: str) -> Drawing | None:
    """Dolan and Moré's performance profile. A tie counts for each, and a failure is within no factor."""
    table = by_query(rows, quantity).dropna()
    if table.empty or len(table.columns) < 2:
        return None
    ratios = table.div(table.min(axis=1), axis=0)
    end = max(ratios.where(np.isfinite(ratios)).max().max() * 1.1, 2)
    figure, axes = theme.figure()
    parts = []
    for spec in table:
        own = np.sort(ratios[spec][np.isfinite(ratios[spec])])
        factors = np.unique([1, *own])
        percent = 100 * np.searchsorted(own, factors, side="right") / len(table)
        parts.append(pd.DataFrame({"algorithm": spec, "factor": factors, "percent": percent}))
        theme.draw_steps(axes, spec, np.append(factors, end), np.append(percent, percent[-1]), "post")
    axes.set(xlabel=f"{quantity} over the query's best (factor)", ylabel="queries within that (%)", ylim=(-3, 103))
    log_scale(axes, "x")
    theme.add_legend(axes)
    return figure, pd.concat(parts)
