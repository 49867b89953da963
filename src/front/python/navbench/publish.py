"""Figures, reports and references. Each imports what it needs when it is called, since matplotlib is slow to load."""
from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Union

from ._core import InputError
from .options import PathLike
from .outputs import check_output, write_output
from .specs import checked_names

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from .results import Results, Source

    Rows = Union[Source, Iterable[Source], Results]


def plot(
    rows: Rows,
    kind: str = "time",
    *,
    radius: float | None = None,
    algorithms: Sequence[str] | None = None,
    names: Mapping[str, str] | None = None,
    baseline: str | None = None,
    quantity: str = "time",
    measure: str = "mean_us",
    against: str = "memory",
    parameter: str | None = None,
    frame_us: float | None = None,
    width: str | float = 7.4,
    height: str | float | None = None,
    font: str | None = None,
    font_size: float | None = None,
) -> Figure:
    """Draw one of the figures of plot.py, whose options these are.

    The rows are those of run() or read(), a result file, or a list of such. The kinds are time, speedup, expansions,
    excess, anytime, memory, scatter, cactus, profile, pareto, sweep and frame. Rows with several radii need `radius`.
    A size is in inches, or a text such as "column" or "84mm".
    """
    from .plots.figures import Figures
    from .plots.theme import make_theme
    from .results import read_results

    results = read_results(rows).within_frame(frame_us)
    shown = results.display_names(checked_names(names, results.algorithms))
    theme = make_theme(results.algorithms, shown, width, height, font, font_size)
    if algorithms:
        results = results.only(algorithms.split(",") if isinstance(algorithms, str) else list(algorithms))
    if len(problems := results.by_problem()) > 1:
        raise InputError(f"these results are of different problems ({'; '.join(problems)}); plot each alone")
    for caveat in results.caveats + results.native.remarks():
        logging.getLogger("navbench").warning("navbench: %s", caveat)
    figures = Figures(results, theme, baseline, quantity, measure, [against], [parameter] if parameter else None)
    return figures.draw_one(kind, radius)


def report(
    rows: Rows,
    file: PathLike = "report.html",
    *,
    title: str = "navbench report",
    baseline: str | None = None,
    queries: int = 12,
    names: Mapping[str, str] | None = None,
    map_dir: PathLike | None = None,
    frame_us: float | None = None,
) -> Path:
    """Write the web page of report.py, whose options these are, and return its path. The rows are as for plot()."""
    from .reports.page import Page
    from .results import read_results

    if queries < 0:
        raise InputError("--queries takes 0 or more")
    results = read_results(rows).within_frame(frame_us)
    check_output(file, results.inputs)
    page = Page(results, checked_names(names, results.algorithms), baseline, Path(map_dir) if map_dir else None)
    text = page.text(title, queries)
    write_output(file, text.encode(errors="replace"), page.inputs())
    return Path(file)


def cite(rows: Rows, methods: Literal["latex", "text"] | None = None, *, names: Mapping[str, str] | None = None) -> str:
    """Return BibTeX for the algorithms and benchmark sets in the rows, or with `methods` a paragraph about them."""
    from . import citing
    from .results import read_results

    if methods not in (None, "latex", "text"):
        raise InputError("methods is 'latex', 'text' or None")
    results = read_results(rows)
    if not methods:
        return citing.bibtex(results)
    shown = results.display_names(checked_names(names, results.algorithms))
    return "\n\n".join(citing.methods(results, shown, methods == "latex"))
