"""How figures look. An algorithm has the same colour and marker in every one."""
import io
import zlib
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from ..specs import name_of

# The colours are Okabe and Ito's and Paul Tol's. Not all readers can tell so many apart, so markers differ too.
LOOKS = {
    "astar": ("#000000", "o"),
    "dijkstra": ("#999999", "s"),
    "pra": ("#0072b2", "^"),
    "tra": ("#d55e00", "D"),
    "ta": ("#e69f00", "v"),
    "jps+": ("#009e73", "P"),
    "polyanya": ("#cc79a7", "X"),
    "hub": ("#56b4e9", "*"),
    "jps": ("#117733", "<"),
    "alt": ("#332288", ">"),
    "dfs": ("#999933", "p"),
    "midpoint": ("#882255", "h"),
    "theta": ("#44aa99", "d"),
    "voronoi": ("#aa4499", "8"),
    "tangent": ("#661100", "H"),
    "gppc": ("#ddcc77", "x"),
    "jpsw": ("#ee3377", "1"),
    "bidirectional": ("#6699cc", "+"),
    "field": ("#997700", "2"),
    "subgoal": ("#225555", "3"),
    "hpa": ("#004488", "4"),
    "detour": ("#994455", "|"),
    "cpd": ("#663333", "D"),
    "anya": ("#66ccee", "<"),
    "focal": ("#ee8866", ">"),
    "ara": ("#666633", "*"),
    "dstar": ("#bb5566", "s"),
    "lrta": ("#228833", "v"),
    "rtaa": ("#ccbb44", "P"),
    "tba": ("#aa3377", "X"),
}
DASHES: list[Any] = ["-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 4)), (0, (1, 3))]

STYLE: dict[str, Any] = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#e4e4e4",
    "axes.axisbelow": True,
    "legend.frameon": False,
    "lines.markersize": 5,
    "pdf.fonttype": 42,
    "svg.hashsalt": "navbench",
    "savefig.dpi": 150,
}


class StyledFigure(Figure):  # type: ignore[misc]
    """It is saved in the style in which it was made, so that the caller's own settings of matplotlib stay untouched."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__(figsize=(width, height), layout="constrained")
        self.settings = {key: matplotlib.rcParams[key] for key in [*STYLE, "font.family"]}

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with matplotlib.rc_context(self.settings):
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        return figure_bytes(self, "png")


def as_label(text: str) -> str:
    """matplotlib takes dollars for mathematics, and hides a label that starts with an underscore."""
    return (" " if text.startswith("_") else "") + text.replace("$", r"\$")


def look(spec: str, among: list[str]) -> dict[str, Any]:
    """Variants of one algorithm differ in their dashes."""
    name = name_of(spec)
    colour, marker = LOOKS.get(name) or list(LOOKS.values())[zlib.crc32(name.encode(errors="replace")) % len(LOOKS)]
    variants = sorted((other for other in among if name_of(other) == name), key=lambda other: other != name)
    return {
        "color": colour,
        "marker": marker,
        "linestyle": DASHES[variants.index(spec) % len(DASHES)],
        "label": as_label(spec),
    }


def new_figure(panels: int = 1) -> tuple[Figure, list[Axes]]:
    figure = StyledFigure(3 + 4.4 * panels, 4)
    return figure, list(figure.subplots(1, panels, squeeze=False)[0])


def log_scale(axes: Axes, which: str) -> None:
    """With plain numbers at 1, 2 and 5 where the range is short. Call it once the data is drawn."""
    axis = getattr(axes, f"{which}axis")
    least, most = axis.get_data_interval()
    if not most > 0:
        return
    axes.set(**{f"{which}scale": "log"})
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if most < 300 * least else (1,)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())


def add_legend(axes: Axes) -> None:
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), handlelength=3)


def figure_bytes(figure: Figure, extension: str) -> bytes:
    """Without a date, so that the same rows give the same file."""
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
    is_for_print = extension == "pdf" or figure.get_figwidth() < 5.5
    content = io.BytesIO()
    figure.savefig(content, format=extension, metadata=undated.get(extension), dpi=300 if is_for_print else 150)
    return content.getvalue()
