"""Every kind of figure, with the numbers that it shows."""
import functools
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from .._core import InputError
from ..results import Results, with_speedup
from ..wording import exact
from . import charts, edit_chart, query_charts, summary_charts
from .query_charts import Drawing
from .style import as_label, figure_bytes, log_scale
from .theme import Theme, log_scale_of_panels

STANDARD_KINDS = ["time", "speedup", "expansions", "excess", "anytime", "memory", "edits"]
KINDS = [*STANDARD_KINDS, "scatter", "cactus", "profile", "pareto", "sweep", "frame"]
NEEDS = {
    "speedup": "a solved query, and a second algorithm",
    "excess": "a run without --no-optimum",
    "anytime": "ta or tra, and a run without --no-optimum",
    "memory": "an algorithm that reports its memory",
    "edits": "a changing map, as from --edit-every",
    "scatter": "the baseline and a second algorithm",
    "profile": "two algorithms on the same queries",
    "pareto": "the run's record, or its optima",
    "sweep": "two values of a parameter, such as tra:f=1,tra:f=2, or two radii",
    "frame": "a run without --no-optimum, and --frame-us or an algorithm that answers in pieces",
}

# More bands than this on the same axes cannot be told apart.
MAXIMUM_BANDS = 3


def what_it_needs(kind: str) -> str:
    return NEEDS.get(kind, "queries that every algorithm solved")


def require_choice(what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"there is no {what} '{value}'; choose from {', '.join(choices)}")


@dataclass
class Chart:
    name: str  # the kind, and what tells it from others of the kind, as in pareto-memory
    radius: float
    figure: Figure
    data: pd.DataFrame
    heading: str = ""  # the problem and the radius, where they need saying
    problem: int = 0  # from 1, where there are several

    @property
    def kind(self) -> str:
        return self.name.split("-")[0]

    @property
    def stem(self) -> str:
        return (
            self.name + f"-r{exact(self.radius)}" * bool(self.radius) + f"-problem{self.problem}" * bool(self.problem)
        )

    def content(self, extension: str) -> bytes:
        """A picture, or for csv the data."""
        if extension != "csv":
            return figure_bytes(self.figure, extension)

        # As navbench does, this puts an apostrophe before a name that a spreadsheet would take for a formula.
        guarded = self.data.replace(r"^(?=[' ]*[=+\-@\t\r])", "'", regex=True)
        return str(guarded.to_csv(index=False, float_format="%.10g")).encode(errors="replace")


@dataclass
class Figures:
    results: Results
    theme: Theme
    wanted_baseline: str | None = None
    quantity: str = "time"  # of scatter, cactus and profile
    measure: str = "mean_us"  # of pareto and sweep
    costs: list[str] | None = None  # of pareto; all by default
    parameters: list[str] | None = None  # of sweep; by default all that vary

    def __post_init__(self) -> None:
        self.baseline = self.results.choose_baseline(self.wanted_baseline)
        require_choice("quantity", self.quantity, query_charts.QUANTITIES)
        for cost in self.costs or []:
            require_choice("cost", cost, summary_charts.COSTS)

    @functools.cached_property
    def summary(self) -> pd.DataFrame:
        return self.results.summary(self.baseline)

    def draw(self, kinds: list[str], radius: float | None = None) -> Iterator[Chart]:
        """Each kind for each problem and radius, where the rows have something of that kind to show."""
        problems = self.results.by_problem()
        for number, (label, results) in enumerate(problems.items(), start=1):
            baseline = self.baseline if self.baseline in results.algorithms else None
            with matplotlib.rc_context(self.theme.style):
                drawn = list(replace(self, results=results, wanted_baseline=baseline).of_one_problem(kinds, radius))
                for chart in drawn:
                    chart.problem = number if len(problems) > 1 else 0
                    chart.heading = ", ".join(filter(None, [label, chart.heading]))
                    if chart.heading:
                        chart.figure.suptitle(as_label(chart.heading), fontsize="medium")
            yield from drawn

    def draw_one(self, kind: str, radius: float | None) -> Figure:
        require_choice("kind", kind, KINDS)
        radii = list(map(exact, sorted(self.results.rows.radius.unique())))
        if radius is not None:
            require_choice("radius", exact(radius), radii)
        drawn = list(self.draw([kind], radius))
        if not drawn:
            raise InputError(f"there is nothing to draw; {kind} needs {what_it_needs(kind)}")
        if len(names := dict.fromkeys(chart.name.partition("-")[2] for chart in drawn)) > 1:
            raise InputError(f"several parameters vary; give parameter=, as one of {', '.join(names)}")
        if len(drawn) > 1:
            raise InputError(f"the rows have several radii; give radius=, as one of {', '.join(radii)}")
        return drawn[0].figure

    def of_one_problem(self, kinds: list[str], wanted: float | None) -> Iterator[Chart]:
        radii = sorted(self.results.rows.radius.unique()) if wanted is None else [wanted]
        for radius in radii:
            compared = self.results.compared(radius)
            for kind in kinds:
                for name, drawing in self.of_kind(kind, radius, compared):
                    if drawing:
                        yield Chart(name, radius, *drawing, f"radius {exact(radius)}" * (radii != [0]))
        if "sweep" in kinds and len(radii) > 1 and "radius" in (self.parameters or ["radius"]):
            if drawing := summary_charts.sweep(self.summary, self.results, self.theme, "radius", self.measure):
                yield Chart("sweep-radius", 0, *drawing)

    def of_kind(self, kind: str, radius: float, compared: pd.DataFrame) -> Iterator[tuple[str, Drawing | None]]:
        rows = self.results.rows[self.results.rows.radius == radius]
        if kind == "scatter":
            yield kind, query_charts.scatter(rows, self.theme, self.quantity, self.baseline)
        elif kind in ("cactus", "profile"):
            yield kind, getattr(query_charts, kind)(rows, self.theme, self.quantity)
        elif kind == "edits":
            yield kind, edit_chart.edits(self.summary[self.summary.radius == radius], self.theme)
        elif kind == "pareto":
            summary = self.summary[self.summary.radius == radius]
            for cost in self.costs or summary_charts.COSTS:
                yield f"pareto-{cost}", summary_charts.pareto(summary, self.theme, cost, self.measure)
        elif kind == "frame":
            if self.results.asks_about_calls:
                summary = self.summary[self.summary.radius == radius]
                yield kind, summary_charts.frame(summary, self.theme, self.results.frame_us, self.frame_choice(radius))
        elif kind == "sweep":
            for parameter in self.parameters or summary_charts.varied_parameters(list(rows.algorithm.unique())):
                if parameter != "radius":
                    summary = self.results.summary(self.baseline, "bucket") if parameter == "bucket" else self.summary
                    own = summary[summary.radius == radius]
                    yield f"sweep-{parameter}", summary_charts.sweep(
                        own, self.results, self.theme, parameter, self.measure
                    )
        elif len(compared):
            yield kind, self.standard(kind, compared)

    def frame_choice(self, radius: float) -> list[str]:
        """What the advice chooses within a frame, for each model."""
        advice = [each for each in json.loads(self.results.native.advice({})) if each["radius"] == radius]
        findings = [finding for each in advice for finding in each["findings"]]
        return [spec for finding in findings if "within a frame" in finding["question"] for spec in finding["choice"]]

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
