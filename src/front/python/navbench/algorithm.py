"""Algorithms that are written in Python."""
import copy
import math
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import TracebackType
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import InputError
from .options import refusal

Cell = tuple[int, int]
RULES = ("default", "uniform", "all", "hexagons")
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


@dataclass(frozen=True)
class Grid:
    """The cells of a map. Arrays are indexed [y, x], and allow for cliffs, the movement rule and the radius."""

    walkable: NDArray[np.bool_]
    moves: NDArray[np.uint8]
    """Bit d is set where the step STEPS[d] is legal."""
    step_costs: NDArray[np.float64]
    """Indexed [y, x, d]. A step that is not legal costs infinity."""
    min_cost: float
    diagonal_cost: float

    def neighbours(self, cell: Cell) -> list[tuple[Cell, float]]:
        """The cells that one step leads to, each with the cost of that step."""
        x, y = cell
        costs = self.step_costs[y, x].tolist()
        return [((x + dx, y + dy), cost) for (dx, dy), cost in zip(STEPS, costs) if cost != math.inf]

    def heuristic(self, a: Cell, b: Cell) -> float:
        """The cost of the way on open ground of the cheapest kind. No path costs less."""
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        return (dx + dy + min(dx, dy) * (self.diagonal_cost - 2)) * self.min_cost


class Link(NamedTuple):
    """A jump, ladder or lift, in one direction. A path takes it with one step, from its entrance to its exit."""

    entrance: tuple[float, float]
    exit: tuple[float, float]
    entrance_triangle: int
    exit_triangle: int
    cost: float


@dataclass(frozen=True)
class Mesh:
    """The walkable space as triangles. Edge 3t + i runs from corner i of triangle t to its next corner."""

    vertices: NDArray[np.float64]
    triangles: NDArray[np.int32]
    """A row of three vertices for each triangle."""
    twins: NDArray[np.int32]
    """Likewise the same edge in the triangle beyond, or -1 at a wall."""
    widths: NDArray[np.float64]
    """Likewise the diameter of the largest disc that can cross the edge."""
    radius: float
    heights: NDArray[np.float64] | None = None
    """Of each vertex, where the map is a mesh in space and the algorithm takes floors."""
    links: Sequence[Link] = ()

    @property
    def walls(self) -> NDArray[np.float64]:
        """The two ends of each wall, as an array of the shape (n, 2, 2)."""
        ends = np.stack([self.triangles, np.roll(self.triangles, -1, axis=1)], axis=2)[self.twins < 0]
        return np.asarray(self.vertices[ends[ends[:, 0] != ends[:, 1]]])


class Algorithm:
    """Derive from this, and define find_path. Pass the class, or an instance, wherever a spec is taken.

    navbench copies the instance for each map and radius, and calls prepare on the copy. The attributes `expanded`,
    `generated` and those named in `counters` are set to 0 before each query, and become columns.
    """

    name: str = ""
    """Rows say "python:" and this, or else the name of the class."""
    model: Literal["grid", "plane"] = "grid"
    bound: float | None = None
    """No path costs more than this times the optimum; a row that does is `wrong`. It is 1 for an optimal algorithm."""
    rules: Literal["default", "uniform", "all", "hexagons"] = "default"
    """The movement rules that it honours: the default, any without costs, any on square cells, or hexagons too."""
    layers: Literal["flat", "floors", "links"] = "flat"
    """In the plane model, the maps that it takes: flat ones, also those with floors, or also those with links."""
    max_radius: float = 0
    counters: Sequence[str] = ()
    expanded: int = 0
    generated: int = 0
    map: Any = None
    """A Grid, or in the plane model a Mesh."""
    end_triangles: tuple[int, int] = (0, 0)
    """In the plane model, those that hold the start and the goal of the query. They tell the floors apart."""

    def prepare(self) -> None:
        """Build any index from self.map. This is timed apart, and is called again when the map changes."""

    def find_path(self, start: Any, goal: Any) -> ArrayLike | None:
        """Return the cells from start to goal, or in the plane model the points. A path always exists."""
        raise NotImplementedError("define find_path(self, start, goal)")


class Agent(Algorithm):
    """An algorithm on the grid that moves while it plans. Define next_piece in place of find_path.

    It may keep what it learns until the next begin_walk. The counts are set to 0 before each call, and added up.
    """

    def begin_walk(self, start: Cell, goal: Cell) -> None:
        """Forget the last walk."""

    def next_piece(self, at: Cell, goal: Cell) -> ArrayLike:
        """Return the cells that the agent walks next, beginning with `at`, which alone means that it waits."""
        raise NotImplementedError("define next_piece(self, at, goal)")

    def map_changed(self, x0: int, y0: int, x1: int, y1: int) -> None:
        """The arrays of self.map have changed in [y0:y1, x0:x1]. This is called in place of prepare.

        Any Algorithm on the grid may define it too.
        """


class StopSearch(BaseException):
    """Raised in a search that has run out of time."""


def describe_error(error: BaseException, trace: TracebackType | None) -> str:
    place = "".join(f", at {frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(trace)[-1:])
    return f"raised {type(error).__name__}: {str(error)[:1000]}{place}".encode(errors="replace").decode()


class Adapter:
    """What the native code needs of an algorithm, which need not derive from Algorithm."""

    def __init__(self, algorithm: Any) -> None:
        self.algorithm = algorithm() if isinstance(algorithm, type) else algorithm
        self.is_agent = self.has_method("next_piece")
        if not self.is_agent and not self.has_method("find_path"):
            raise refusal("an algorithm is a spec, or an object with a method find_path", algorithm)
        self.name = str(self.declared("name") or type(self.algorithm).__name__)
        self.model = str(self.declared("model"))
        self.follows_changes = self.model == "grid" and (self.is_agent or self.has_method("map_changed"))
        self.layers = str(self.declared("layers"))
        self.bound = float(self.declared("bound") or 0)
        self.max_radius = float(self.declared("max_radius"))
        self.counters = [str(name) for name in self.declared("counters")]
        if self.declared("rules") not in RULES:
            raise InputError(f"{self.name}: rules must be one of {', '.join(RULES)}")
        self.rules = RULES.index(self.declared("rules"))

    def declared(self, attribute: str) -> Any:
        return getattr(self.algorithm, attribute, getattr(Algorithm, attribute))

    def has_method(self, name: str) -> bool:
        return callable(getattr(self.algorithm, name, None))

    def prepare(self, arrays: dict[str, Any]) -> "Prepared":
        return Prepared(self, arrays)


def cell_at(point: Sequence[float]) -> Cell:
    return int(point[0]), int(point[1])


class Prepared:
    """A copy of an algorithm on one map. Calling it asks for a path, or for an agent's next piece."""

    def __init__(self, adapter: Adapter, arrays: dict[str, Any]) -> None:
        self.own = copy.copy(adapter.algorithm)
        self.counters = adapter.counters
        self.is_on_grid = adapter.model == "grid"
        self.method = "next_piece" if adapter.is_agent else "find_path"
        if not self.is_on_grid:
            arrays["links"] = list(map(Link._make, arrays["links"]))
        self.own.map = Grid(**arrays) if self.is_on_grid else Mesh(**arrays)
        if hasattr(self.own, "prepare"):
            self.own.prepare()

    def __call__(self, start: Any, goal: Any, *places: int) -> Any:
        own = self.own
        for name in ("expanded", "generated", *self.counters):
            setattr(own, name, 0)
        if self.is_on_grid:
            start, goal = cell_at(start), cell_at(goal)
        else:
            own.end_triangles = places
        if (path := getattr(own, self.method)(start, goal)) is None:
            return None
        points = np.asarray(path, dtype=np.float64)
        if points.ndim != 2 or points.shape[1] != 2:
            ends = "from start to goal" if self.method == "find_path" else "from where the agent is"
            raise ValueError(f"{self.method} must return a list of (x, y), {ends}")
        counts = [float(getattr(own, name)) for name in self.counters]
        return np.floor(points) + 0.5 if self.is_on_grid else points, int(own.expanded), int(own.generated), counts

    def begin_walk(self, start: Sequence[float], goal: Sequence[float]) -> None:
        if hasattr(self.own, "begin_walk"):
            self.own.begin_walk(cell_at(start), cell_at(goal))

    def follow_change(self, x: int, y: int, part: dict[str, Any]) -> None:
        height, width = part["moves"].shape
        for name in ("walkable", "moves", "step_costs"):
            getattr(self.own.map, name)[y : y + height, x : x + width] = part[name]
        if part["min_cost"] != self.own.map.min_cost:
            self.own.map = replace(self.own.map, min_cost=part["min_cost"])
        if hasattr(self.own, "map_changed"):
            self.own.map_changed(x, y, x + width, y + height)


AlgorithmLike = str | Algorithm | type[Algorithm]


def adapt(algorithm: AlgorithmLike) -> str | Adapter:
    return algorithm if isinstance(algorithm, str) else Adapter(algorithm)
