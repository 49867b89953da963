"""The size and lettering of a set of figures, and the look and name of each algorithm in them."""
import colorsys
import itertools
import math
import re
from dataclasses import dataclass, field
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator

from .._core import InputError
from ..specs import name_of
from .style import DASHES, LOOKS, STYLE, StyledFigure, as_label, log_scale

Looks = dict[str, dict[str, Any]]

NAMED_WIDTHS = {"column": 3.3, "page": 7.0}
INCHES = {"in": 1, "cm": 1 / 2.54, "mm": 1 / 25.4, "pt": 1 / 72.27}
SPARE_MARKERS = "s*v<>PXDphd^o1234x+"


def parse_size(text: str | float) -> float:
    """In inches, as a number is."""
    if isinstance(text, str):
        match = re.fullmatch(r"(\d+\.?\d*)(in|cm|mm|pt)", text)
        size = float(match[1]) * INCHES[match[2]] if match else NAMED_WIDTHS.get(text, 0)
    else:
        size = text
    if not 1.5 <= size <= 40:
        raise InputError(f"a size is column, page, or 1.5in to 40in with its unit, such as 84mm or 240pt, not '{text}'")
    return size


def style_with_font(family: str | None, size: float) -> dict[str, Any]:
    if not 4 <= size <= 40:
        raise InputError("--font-size takes 4 to 40 points")
    style = {"font.size": size, "axes.titlesize": size, "lines.markersize": size / 2, "lines.linewidth": size / 7.5}
    if family:
        try:
            font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
        except ValueError as error:
            raise InputError(
                f"there is no font '{family}'; give serif, sans-serif, or a family from fc-list"
            ) from error
    return {**STYLE, **style, **({"font.family": family} if family else {})}


def distinct_looks(specs: list[str], names: dict[str, str]) -> Looks:
    """No two share a colour. One spec of each algorithm keeps its usual colour and marker."""
    usual: dict[str, tuple[str, str]] = {}
    for spec in sorted(specs, key=lambda spec: spec != name_of(spec)):
        if name_of(spec) in LOOKS and LOOKS[name_of(spec)] not in usual.values():
            usual[spec] = LOOKS[name_of(spec)]
    taken_colours = {colour for colour, _ in usual.values()}
    taken_markers = {marker for _, marker in usual.values()}
    colours = itertools.chain(
        (colour for colour, _ in reversed(LOOKS.values()) if colour not in taken_colours),
        (to_hex(colorsys.hsv_to_rgb(i * 0.381966 % 1, 0.8, 0.5 + i % 3 / 7)) for i in itertools.count()),
    )
    markers = itertools.chain((m for m in SPARE_MARKERS if m not in taken_markers), itertools.cycle(SPARE_MARKERS))
    looks = {}
    for position, spec in enumerate(specs):
        colour, marker = usual.get(spec) or (next(colours), next(markers))
        dashes = DASHES[position % 4]
        looks[spec] = {"color": colour, "marker": marker, "linestyle": dashes, "label": as_label(names.get(spec, spec))}
    return looks


def log_scale_of_panels(axes: Axes, which: str) -> None:
    """A small panel has room for few numbers, but needs two to show its scale."""
    log_scale(axes, which)
    axis = getattr(axes, f"{which}axis")
    low, high = axis.get_data_interval()
    if high >= 100 * low > 0:
        axis.set_major_locator(LogLocator(numticks=4 if which == "x" else 5))


@dataclass
class Theme:
    looks: Looks
    names: dict[str, str]
    width: float = 7.4
    height: float | None = None
    style: dict[str, Any] = field(default_factory=STYLE.copy)

    def label(self, spec: str) -> str:
        return as_label(self.names.get(spec, spec))

    def figure(self) -> tuple[Figure, Axes]:
        figure = StyledFigure(self.width, self.height or min(4, 0.7 * self.width))
        return figure, figure.subplots()

    def panels(self, specs: list[str], x_label: str, y_label: str) -> tuple[Figure, list[Axes]]:
        """One for each algorithm, under its name and on the same scales."""
        size = matplotlib.rcParams["font.size"]
        letters = max(12, *(len(self.label(spec)) for spec in specs))
        room = max(1, int((self.width * 72 / size - 4) / (0.6 * letters)))
        rows = math.ceil(len(specs) / min(room, 3 if self.width < 5.5 else 4))
        columns = math.ceil(len(specs) / rows)
        height = self.height or min(rows * min(3.5, 0.85 * self.width / columns) + size / 24, max(7.2, 0.7 * rows))
        figure = StyledFigure(self.width, height)
        panels = list(figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).flat)
        for position in range(len(specs), len(panels)):
            panels[position].remove()
            panels[position - columns].xaxis.set_tick_params(labelbottom=True)
        for axes, spec in zip(panels, specs):
            axes.set_title(self.label(spec))
            axes.tick_params(labelsize=0.85 * size)
        figure.supxlabel(x_label, fontsize=size)
        figure.supylabel(y_label, fontsize=size)
        return figure, panels[: len(specs)]

    def add_legend(self, axes: Axes) -> None:
        """Beside a wide figure. Under a narrow one, which grows to hold it unless its height is given."""
        handles, labels = axes.get_legend_handles_labels()
        if not handles:
            return
        size = matplotlib.rcParams["font.size"]
        if self.width >= 5.5:
            columns = math.ceil(len(labels) * 1.6 * size / 72 / axes.figure.get_figheight())
            axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), handlelength=3, ncol=columns)
            return
        columns = max(1, int(self.width * 72 / size / (0.6 * max(map(len, labels)) + 3.6)))
        inches = (math.ceil(len(labels) / columns) * 1.35 + 0.8) * size / 72
        figure = axes.figure
        figure.set_figheight(self.height or figure.get_figheight() + inches)
        share = min(0.6, inches / figure.get_figheight())
        figure.get_layout_engine().set(rect=(0, share, 1, 1 - share))
        spacing = {"handlelength": 2.4, "handletextpad": 0.4, "columnspacing": 0.8, "labelspacing": 0.3}
        figure.legend(handles, labels, loc="lower center", ncol=columns, borderaxespad=0, **spacing)

    def draw_steps(self, axes: Axes, spec: str, x: Any, y: Any, where: str) -> Line2D:
        """Each algorithm's markers start elsewhere, so that lines that coincide can still be told apart."""
        offset = 0.15 * (list(self.looks).index(spec) + 0.5) / len(self.looks)
        spacing = (offset, 0.15) if len(x) > 12 else 1
        return axes.plot(x, y, drawstyle=f"steps-{where}", markevery=spacing, **self.looks[spec])[0]


def make_theme(
    specs: list[str],
    names: dict[str, str],
    width: str | float = 7.4,
    height: str | float | None = None,
    font: str | None = None,
    font_size: float | None = None,
) -> Theme:
    inches = parse_size(width)
    style = style_with_font(font, font_size or (8 if inches < 5.5 else 10))
    return Theme(distinct_looks(specs, names), names, inches, parse_size(height) if height else None, style)
