"""Pareto, frame and sweep plots. Their numbers are those of `navbench summary`."""
import math

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, NullLocator

from .._core import InputError
from ..results import Results
from ..specs import name_of, parameters_of, without_parameter
from ..wording import exact
from .query_charts import Drawing
from .style import as_label, log_scale
from .theme import Theme

# A sweep over more numbers than this has round ones on its axis.
MAXIMUM_TICKS = 12
COSTS = {"memory": "peak_memory_mb", "build": "build_ms", "excess": "mean_excess_percent"}
LABELS = {
    "mean_us": "mean time (µs)",
    "median_us": "median time (µs)",
    "p95_us": "95th percentile time (µs)",
    "p99_us": "99th percentile time (µs)",
    "max_us": "maximum time (µs)",
    "mean_first_move_us": "mean time to the first move (µs)",
    "p99_call_us": "99th percentile of the longest call (µs)",
    "max_call_us": "longest call (µs)",
    "speedup": "speed-up",
    "mean_expanded": "mean nodes expanded",
    "mean_excess_percent": "mean excess in its own model (%)",
    "max_excess_percent": "worst excess in its own model (%)",
    "proven_percent": "proven optimal (%)",
    "build_ms": "build time of indexes (ms a map)",
    "index_mb": "size of indexes (MB a map)",
    "peak_memory_mb": "peak memory (MB)",
    "update_per_edit_us": "update time (µs an edit)",
}


def measure_of(summary: pd.DataFrame, key: str) -> pd.Series:
    keys = [key for key in summary if key not in ("algorithm", "model", "baseline", "clock", "problem")]
    if key not in keys:
        raise InputError(f"there is no measure '{key}'; choose from {', '.join(keys)}")
    return summary[key].astype(float)


def choose_scale(axes: Axes, which: str, values: pd.Series) -> None:
    if values.min() > 0 and values.max() >= 10 * values.min():
        log_scale(axes, which)


def pareto(summary: pd.DataFrame, theme: Theme, cost: str, measure: str) -> Drawing | None:
    """A point is on the front unless another is as good on both axes and better on one. Equal points are both on it,
    and an algorithm with a wrong answer is left out."""
    key = COSTS[cost]
    if not measure.endswith("_us"):
        raise InputError(f"a Pareto plot shows a time, such as mean_us or p99_us, not '{measure}'")
    points = pd.DataFrame(
        {"algorithm": summary.algorithm, "x": measure_of(summary, key), "y": measure_of(summary, measure)}
    )
    points = points[summary.wrong == 0].dropna()
    if points.empty:
        return None
    x, y = points.x, points.y
    points["on_front"] = [not ((x <= a) & (y <= b) & ((x < a) | (y < b))).any() for a, b in zip(x, y)]
    figure, axes = theme.figure()
    size = 1.3 * matplotlib.rcParams["lines.markersize"]
    for point in points.itertuples():
        axes.plot(point.x, point.y, **{**theme.looks[point.algorithm], "linestyle": "none"}, markersize=size, zorder=3)
    front = points[points.on_front].sort_values("x")
    rings = {"marker": "o", "markerfacecolor": "white", "markersize": 1.9 * size}
    axes.plot(front.x, front.y, drawstyle="steps-post", color="#555555", linewidth=0.7, label="front", **rings)
    axes.set(xlabel=LABELS[key], ylabel=LABELS.get(measure, measure))
    axes.margins(0.08)
    choose_scale(axes, "x", x)
    choose_scale(axes, "y", y)
    theme.add_legend(axes)
    return figure, points.rename(columns={"x": key, "y": measure})


def frame(summary: pd.DataFrame, theme: Theme, frame_us: float | None, best: list[str]) -> Drawing | None:
    """The quality of the paths against the longest call. An algorithm with a wrong answer is left out."""
    keys = ["max_call_us", "mean_excess_percent"]
    points = summary[summary.wrong == 0][["algorithm", *keys]].dropna().astype(dict.fromkeys(keys, float))
    if points.empty:
        return None
    figure, axes = theme.figure()
    size = 1.3 * matplotlib.rcParams["lines.markersize"]
    for spec, x, y in points.itertuples(index=False):
        axes.plot(x, y, **{**theme.looks[spec], "linestyle": "none"}, markersize=size, zorder=3, clip_on=False)
    spans = points.max_call_us
    if frame_us is not None:
        spans = pd.Series([*spans, frame_us])
        points["is_best"] = points.algorithm.isin(best)
        axes.axvline(frame_us, color="#555555", linewidth=0.8, linestyle="--", label=f"{exact(frame_us)} µs a frame")
        if len(chosen := points[points.is_best]):
            rings = {"marker": "o", "markerfacecolor": "white", "markersize": 1.9 * size, "linestyle": "none"}
            axes.plot(*(chosen[key] for key in keys), color="#555555", label="best within it", clip_on=False, **rings)
    axes.set(xlabel=LABELS[keys[0]], ylabel=LABELS[keys[1]])
    axes.margins(0.08)
    choose_scale(axes, "x", spans)
    if points.mean_excess_percent.max() > 20:
        # An exact algorithm's 0 has no place on a logarithmic scale.
        axes.set_yscale("symlog", linthresh=1)
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        axes.set_ylim(-0.2, 2 * points.mean_excess_percent.max())
    theme.add_legend(axes)
    return figure, points


def as_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def varied_parameters(specs: list[str]) -> list[str]:
    """Those in which two specs differ that are otherwise the same. Another file is another algorithm."""
    keys = dict.fromkeys(key for spec in specs for key in parameters_of(spec) if key not in ("lib", "run"))
    return [key for key in keys if len({without_parameter(spec, key) for spec in specs}) < len(specs)]


def interval_of(summary: pd.DataFrame, key: str) -> dict[str, pd.Series | float]:
    """Of 95%, where the summary has one."""
    if key == "speedup":
        return {"low": measure_of(summary, "speedup_low"), "high": measure_of(summary, "speedup_high")}
    margin = measure_of(summary, f"{key}_margin") if f"{key}_margin" in summary else math.nan
    return {"low": (measure_of(summary, key) - margin).clip(lower=0), "high": measure_of(summary, key) + margin}


def set_ticks(axes: Axes, places: list[float], labels: list[str]) -> None:
    """At each value, but a label that would touch the one before it is left out."""
    axes.set_xticks(places, list(map(as_label, labels)))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.figure.draw_without_rendering()
    gap = 0.5 * matplotlib.rcParams["font.size"] * axes.figure.dpi / 72
    shown, right = [], -math.inf
    for label in axes.get_xticklabels():
        box = label.get_window_extent()
        fits = box.x0 >= right + gap
        shown.append(label.get_text() if fits else "")
        right = box.x1 if fits else right
    axes.set_xticks(places, shown)


def sweep(summary: pd.DataFrame, results: Results, theme: Theme, parameter: str, measure: str) -> Drawing | None:
    """A line joins the specs that differ in the parameter alone. A spec that does not state it has the default."""
    if parameter in ("radius", "bucket"):
        families, values = summary.algorithm, summary[parameter].map(exact)
    else:
        families = summary.algorithm.map(lambda spec: without_parameter(spec, parameter))
        values = summary.algorithm.map(lambda spec: results.parameters_of(spec).get(parameter))
    points = pd.DataFrame({"algorithm": summary.algorithm, "family": families, "value": values})
    points = points.assign(y=measure_of(summary, measure), **interval_of(summary, measure))
    points = points.dropna(subset=["value", "y"])
    if points.value.nunique() < 2:
        return None

    # Words and infinity have no place on a scale, so then all values stand at equal distances.
    numbers = points.value.map(as_number)
    ordered = list(points.assign(x=numbers).sort_values(["x", "value"]).value.unique())
    is_scale = np.isfinite(numbers).all()
    points = points.assign(x=numbers if is_scale else points.value.map(ordered.index)).sort_values("x", kind="stable")
    figure, axes = theme.figure()
    for family, own in points.groupby("family", sort=False):
        look = theme.looks[family if family in own.algorithm.values else own.algorithm.iloc[0]]
        # A family whose specs all state the parameter has no name of its own.
        named = without_parameter(theme.names.get(own.algorithm.iloc[0], family), parameter)
        label = theme.label(family) if family in theme.names or name_of(family) != "plugin" else as_label(named)
        axes.plot(own.x, own.y, markevery=1 + len(own) // 15, **{**look, "label": label})
        barred = own.dropna(subset=["low", "high"])
        spans = np.maximum([barred.y - barred.low, barred.high - barred.y], 0)
        axes.errorbar(barred.x, barred.y, spans, fmt="none", color=look["color"], capsize=2, linewidth=0.7)
    if is_scale:
        choose_scale(axes, "x", points.x)
    choose_scale(axes, "y", points.y)
    axes.set(xlabel=as_label(parameter), ylabel=LABELS.get(measure, measure))
    theme.add_legend(axes)
    if len(ordered) <= MAXIMUM_TICKS or not is_scale:
        ticks = points.drop_duplicates("x")
        set_ticks(axes, list(ticks.x), list(ticks.value))
    data = points[["algorithm", "family", "value", "y", "low", "high"]]
    return figure, data.rename(columns={"value": parameter, "y": measure})
