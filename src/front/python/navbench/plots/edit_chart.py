"""What a query costs as edits come more or less often. The numbers are those of `navbench summary`."""
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from .query_charts import Drawing
from .style import StyledFigure, log_scale
from .theme import Theme

MAXIMUM_QUERIES = 1e6


def winners(costs: pd.DataFrame) -> list[tuple[str, float, float]]:
    """The cheapest algorithm for each range of queries between edits. A cheaper query takes over where it has repaid
    its dearer edits."""
    best = costs.loc[(costs.mean_us + costs.update_per_edit_us).idxmin()]
    ranges = []
    start = 1.0
    while True:
        faster = costs[costs.mean_us < best.mean_us]
        repaid = (faster.update_per_edit_us - best.update_per_edit_us) / (best.mean_us - faster.mean_us)
        end = min(repaid.min(), MAXIMUM_QUERIES) if len(faster) else MAXIMUM_QUERIES
        ranges.append((str(best.algorithm), start, float(end)))
        if end == MAXIMUM_QUERIES:
            return ranges
        best, start = costs.loc[repaid.idxmin()], end


def mark_winners(axes: Axes, costs: pd.DataFrame, label: str) -> list[tuple[str, float, float]]:
    ranges = winners(costs)
    for spec, start, end in ranges:
        own = costs[costs.algorithm == spec].iloc[0]
        queries = np.geomspace(start, end, 40)
        band = own.mean_us + own.update_per_edit_us / queries
        axes.plot(queries, band, color="#d9d9d9", linewidth=7, zorder=1, label=label if start == 1 else None)
        if start > 1:
            axes.plot(start, band[0], "o", color="black", markerfacecolor="white", markersize=6, zorder=4)
            note = {"xytext": (0, -14), "textcoords": "offset points", "fontsize": 8, "ha": "center"}
            axes.annotate(f"{float(f'{start:.2g}'):,g}", (start, band[0]), **note)
    return ranges


def edits(summary: pd.DataFrame, theme: Theme) -> Drawing | None:
    """Each line is the mean time of a query, plus that of an edit shared among the queries between edits. A band lies
    under the fastest of each model that proved all its paths, and a ring stands where another takes over."""
    if "update_per_edit_us" not in summary:
        return None
    keys = ["mean_us", "update_per_edit_us", "proven_percent"]
    costs = summary[summary.wrong == 0][["algorithm", "model", *keys]].dropna().astype(dict.fromkeys(keys, float))
    if costs.empty:
        return None
    # A narrow figure has room for one legend only.
    models = list(costs.model.unique())
    is_split = len(models) > 1 and theme.width >= 5.5
    figure = StyledFigure(theme.width, theme.height or (6 if is_split else min(4, 0.7 * theme.width)))
    panels = figure.subplots(2 if is_split else 1, sharex=True, squeeze=False)[:, 0]
    queries = np.geomspace(1, MAXIMUM_QUERIES, 61)
    ranges = []
    for number, model in enumerate(models):
        axes, of_model = panels[number if is_split else 0], costs[costs.model == model]
        for position, own in enumerate(of_model.itertuples()):
            line = own.mean_us + own.update_per_edit_us / queries
            axes.plot(queries, line, markevery=(position % 15, 15), **theme.looks[own.algorithm])
        if len(exact := of_model[of_model.proven_percent == 100]):
            ranges += mark_winners(axes, exact, "fastest exact" if is_split or number == 0 else "")
        axes.set_title(("on the grid" if model == "grid" else "at any angle") * is_split, fontsize="medium")
    for axes in panels:
        log_scale(axes, "y")
        axes.set(xscale="log", ylabel="µs a query, with its share of edits")
        axes.set_ylim(costs.mean_us.min() / 2.5, 30 * costs.mean_us.max())
        theme.add_legend(axes)
    panels[-1].set_xlabel("queries between edits")
    best = pd.DataFrame(ranges, columns=["algorithm", "best_from_queries", "best_to_queries"])
    return figure, costs.drop(columns="proven_percent").merge(best, how="left")
