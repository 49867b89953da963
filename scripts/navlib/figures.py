"""Every kind of figure, with the numbers that it shows."""
import functools
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from navlib import charts, query_charts, summary_charts
from navlib.query_charts import Drawing
from navlib.results import Results, with_speedup
from navlib.style import log_scale
from navlib.theme import Theme, log_scale_of_panels

STANDARD_KINDS = ["time", "speedup", "expansions", "excess", "anytime", "memory"]
KINDS = [*STANDARD_KINDS, "scatter", "cactus", "profile", "pareto", "sweep"]

# More bands than this on the same axes cannot be told apart.
MAXIMUM_BANDS = 3


@dataclass
class Chart:
    name: str  # the kind, and what tells it from others of the kind, as in pareto-memory
    radius: float
    figure: Figure
    data: pd.DataFrame


@dataclass
class Figures:
    results: Results
    theme: Theme
    baseline: str
    quantity: str = "time"  # of scatter, cactus and profile
    measure: str = "mean_us"  # of pareto and sweep
    costs: list[str] | None = None  # of pareto; all by default
    parameters: list[str] | None = None  # of sweep; by default all that vary

    @functools.cached_property
    def summary(self) -> pd.DataFrame:
        return self.results.summary(self.baseline)

    def draw(self, kinds: list[str]) -> Iterator[Chart]:
        """Each kind at each radius, where the rows have something of that kind to show."""
        radii = sorted(self.results.rows.radius.unique())
        for radius in radii:
            compared = self.results.compared(radius)
            for kind in kinds:
                for name, drawing in self.of_kind(kind, radius, compared):
                    if drawing:
                        if radii != [0]:
                            drawing[0].suptitle(f"radius {radius:g}", fontsize="medium")
                        yield Chart(name, radius, *drawing)
        if "sweep" in kinds and len(radii) > 1 and "radius" in (self.parameters or ["radius"]):
            if drawing := summary_charts.sweep(self.summary, self.theme, "radius", self.measure):
                yield Chart("sweep-radius", 0, *drawing)

    def of_kind(self, kind: str, radius: float, compared: pd.DataFrame) -> Iterator[tuple[str, Drawing | None]]:
        rows = self.results.rows[self.results.rows.radius == radius]
        if kind == "scatter":
            yield kind, query_charts.scatter(rows, self.theme, self.quantity, self.baseline)
        elif kind in ("cactus", "profile"):
            yield kind, getattr(query_charts, kind)(rows, self.theme, self.quantity)
        elif kind == "pareto":
            summary = self.summary[self.summary.radius == radius]
            for cost in self.costs or summary_charts.COSTS:
                yield f"pareto-{cost}", summary_charts.pareto(summary, self.theme, cost, self.measure)
        elif kind == "sweep":
            for parameter in self.parameters or summary_charts.varied_parameters(list(rows.algorithm.unique())):
                if parameter != "radius":
                    summary = self.results.summary(self.baseline, "bucket") if parameter == "bucket" else self.summary
                    own = summary[summary.radius == radius]
                    yield f"sweep-{parameter}", summary_charts.sweep(own, self.theme, parameter, self.measure)
        elif len(compared):
            yield kind, self.standard(kind, compared)

    def standard(self, kind: str, rows: pd.DataFrame) -> Drawing | None:
        if kind == "time":
            return self.by_length(rows, "time_us", "time (µs)")
        if kind == "expansions":
            return self.by_length(rows, "expanded", "nodes expanded")
        if kind == "speedup":
            label = f"speed-up over {self.theme.label(self.baseline)}"
            return self.by_length(with_speedup(rows, self.baseline), "speedup", label)
        figure, axes = self.theme.figure()
        if kind == "memory":
            data = charts.memory(axes, rows, self.results, self.theme.looks)
        else:
            data = {"excess": charts.excess, "anytime": charts.anytime}[kind](axes, rows, self.theme.looks)
        self.theme.add_legend(axes)
        return (figure, data) if axes.has_data() else None

    def by_length(self, rows: pd.DataFrame, column: str, label: str) -> Drawing | None:
        """With many algorithms each has a panel, in which the others' medians are grey."""
        bins = charts.length_bins(rows, column)
        if bins.empty:
            return None
        groups = dict(list(bins.groupby("algorithm", sort=False)))
        if len(groups) <= MAXIMUM_BANDS:
            figure, axes = self.theme.figure()
            axes.set(xlabel="path length", ylabel=label)
            panels = [axes] * len(groups)
        else:
            figure, panels = self.theme.panels(list(groups), "path length", label)
            for axes in panels:
                for other in groups.values():
                    axes.plot(other.path_length, other["median"], color="#c4c4c4", linewidth=0.6, zorder=1)
        for axes, (spec, own) in zip(panels, groups.items()):
            charts.draw_bands(axes, own, self.theme.looks[spec])
            if column == "speedup":
                axes.axhline(1, color="black", linewidth=0.8)
        if len(groups) <= MAXIMUM_BANDS:
            log_scale(panels[0], "y")
            self.theme.add_legend(panels[0])
        else:
            log_scale_of_panels(panels[0], "y")
        return figure, bins
