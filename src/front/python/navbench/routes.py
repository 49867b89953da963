"""Maps, and paths on them."""
from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .algorithm import AlgorithmLike, adapt
from .options import PathLike, as_integer, as_points, as_text, is_collection, make_config, refusal
from .outputs import noting_inputs
from .picture import Picture

Place = Sequence[float] | NDArray[Any]
MAP_OPTIONS = (
    "blocked",
    "only",
    "bounds",
    "crs",
    "up",
    "links",
    "bake",
    "terrain",
    "moves",
    "diagonal_cost",
    "costs",
    "step_cost",
    "cell_size",
)
STATUSES = np.array(_core.STATUSES)


def map_config(options: dict[str, Any]) -> _core.Config:
    if unknown := [keyword for keyword in options if keyword not in MAP_OPTIONS]:
        raise _core.InputError(f"a map has no option '{unknown[0]}'; it has {', '.join(MAP_OPTIONS)}")
    return make_config(options)


def refusal_of_ends(start: Any, goal: Any) -> _core.InputError:
    is_place = is_collection(start) and len(start := list(start)) in (2, 3) and all(isinstance(n, Real) for n in start)
    return refusal("a place is two numbers, x and y, or on a mesh in space three", goal if is_place else start)


def as_cells(cells: ArrayLike) -> NDArray[Any]:
    try:
        return np.asanyarray(cells)
    except ValueError:
        raise refusal("give rows of equal length", cells) from None


def as_numbers(array: NDArray[Any]) -> NDArray[np.float64]:
    """What a masked array hides, as rasterio does with missing data, is a wall."""
    return np.asarray(np.ma.filled(array.astype(np.float64), np.inf))  # type: ignore[no-untyped-call]


def is_matrix(array: NDArray[Any], options: dict[str, Any]) -> bool:
    """Whether the options say what its numbers mean. Otherwise 1 can be walked and 0 cannot."""
    if array.dtype.kind not in "biuf":
        return False
    costs = options.get("costs")
    if options.get("blocked") is not None:
        return True
    if costs is None or array.dtype.kind == "b":
        return False
    return bool(isinstance(costs, str) and costs == "values" or not np.isin(array, (0, 1)).all())


def as_letters(cells: ArrayLike) -> NDArray[np.uint8]:
    array = np.asarray(as_cells(cells))
    if array.dtype.kind not in "US":
        if array.dtype.kind not in "biuf" or not np.isin(array, (0, 1)).all():
            raise _core.InputError(
                "cells are True where they can be walked, or else letters; try array > 0, or make the map with "
                'costs="values" if each number is the cost of its cell'
            )
        return np.where(array, ord("."), ord("@")).astype(np.uint8)
    rows = [list(row) if isinstance(row, str) else row for row in np.atleast_1d(array).astype(str).tolist()]
    if len({len(row) for row in rows}) > 1 or any(len(cell) != 1 or ord(cell) > 127 for row in rows for cell in row):
        raise _core.InputError("give rows of equal length, with one ASCII letter for each cell")
    return np.array([[ord(cell) for cell in row] for row in rows], dtype=np.uint8)


class Map:
    """A grid map, a polygon map or a mesh in space, with the indexes that its pathfinders share.

    The file may have any format that the command line reads. The options are those of `navbench path`: blocked,
    only, bounds, crs, up, links, bake, terrain, moves, diagonal_cost, costs, step_cost and cell_size. `size` scales a
    grid map.
    """

    def __init__(self, file: PathLike, *, size: tuple[int, int] | None = None, **options: Any) -> None:
        if size is not None and not (is_collection(size) and len(size) == 2):
            raise refusal("size is a width and a height", size)
        sides = None if size is None else [as_integer("size", side) for side in size]
        self._map, self._files = noting_inputs(lambda: _core.Map.from_file(map_config(options), as_text(file), sides))

    @classmethod
    def _of(cls, make: Callable[[], _core.Map]) -> Map:
        world = cls.__new__(cls)
        world._map, world._files = noting_inputs(make)
        return world

    @classmethod
    def from_array(cls, walkable: ArrayLike, **options: Any) -> Map:
        """Make a grid map from an array indexed [y, x]: True where it can be walked, or rows of a .map's letters.

        With costs="values", each number is the cost of its cell, and inf and nan are walls. `blocked` names further
        numbers that are walls.
        """
        array = as_cells(walkable)
        if is_matrix(array, options):
            return cls._of(lambda: _core.Map.from_numbers(map_config(options), as_numbers(array)))
        return cls._of(lambda: _core.Map.from_letters(map_config(options), as_letters(array)))

    @classmethod
    def from_polygons(cls, ground: Iterable[ArrayLike], obstacles: Iterable[ArrayLike] = (), **options: Any) -> Map:
        """Make a map on which what lies in any polygon of the ground, and in no obstacle, can be walked."""
        rings = [[as_points("a polygon", ring) for ring in polygons] for polygons in (ground, obstacles)]
        return cls._of(lambda: _core.Map.from_polygons(map_config(options), *rings))

    @property
    def walkable(self) -> NDArray[np.bool_]:
        """A copy of the cells, indexed [y, x]."""
        return self._map.walkable()

    def edit(self, x: int, y: int, walkable: ArrayLike) -> None:
        """Write cells, given as for from_array, with their top left at (x, y). Pathfinders stay valid."""
        array = as_cells(walkable)
        if self._map.has_costs_of_numbers() and array.dtype.kind in "iuf":
            self._map.edit_numbers(as_integer("x", x), as_integer("y", y), as_numbers(array))
        else:
            self._map.edit(as_integer("x", x), as_integer("y", y), as_letters(array))

    def fill(self, x: int, y: int, width: int, height: int, ground: str | float) -> None:
        """Give one ground to a rectangle: "wall", a letter, a value that `costs` names, or with "values" a cost."""
        box = [as_integer(name, number) for name, number in dict(x=x, y=y, width=width, height=height).items()]
        self._map.fill(box[0], box[1], box[2], box[3], as_text(ground))

    def prepare_for_edits(self, prepares: bool = True) -> None:
        """Pathfinders that are made from now on get ready for edits at once, so that the first is not slower."""
        self._map.prepare_for_edits(bool(prepares))

    def draw(self, show: str | Iterable[str] = (), level: int = 3) -> Picture:
        """Draw it, with any of the layers grid, mesh, degrees, polygons, pra and voronoi."""
        layers = show.split(",") if isinstance(show, str) else list(show)
        return Picture(self._map.draw(list(map(as_text, layers)), as_integer("level", level)), self._files)

    def _repr_svg_(self) -> str:
        return self.draw().svg


@dataclass(eq=False)
class Route:
    """The answer to one query. Where there is no path, length and cost are NaN and there are no points."""

    status: str
    """ok, no_path, invalid_endpoint, limit, unsupported or partial."""
    length: float
    cost: float
    proven: bool
    """Whether it is proven to be the cheapest in its algorithm's model."""
    expanded: int
    surface_length: float = field(repr=False)
    """On a mesh in space, the length up and down the ground, where `length` is in plan. Otherwise it is NaN."""
    points: NDArray[np.float64] = field(repr=False)
    """A row (x, y) for each end and bend. The centre of cell (x, y) is (x + 0.5, y + 0.5).

    Where the ends have three coordinates or the mesh has floors, the rows are (x, y, z), and follow the ground.
    """
    _query: tuple[Pathfinder, Place, Place] = field(repr=False)

    def draw(self) -> Picture:
        """Draw it on its map, with what the search looked at."""
        finder, start, goal = self._query
        return Picture(finder._finder.draw(start, goal, self.status, self.cost, self.points), finder._files)

    def _repr_svg_(self) -> str:
        return self.draw().svg


class Routes:
    """The answers to many queries: an array for each number of a Route, and a Route for each index."""

    def __init__(self, finder: Pathfinder, starts: ArrayLike, goals: ArrayLike, nearest: bool) -> None:
        self._finder, self._starts, self._goals = finder, as_points("starts", starts), as_points("goals", goals)
        self._statuses, length, cost, proven, expanded, on_ground, self._points, self._ends = finder._finder.find_paths(
            self._starts, self._goals, bool(nearest)
        )
        self.length: NDArray[np.float64] = length
        self.cost: NDArray[np.float64] = cost
        self.proven: NDArray[np.bool_] = proven
        self.expanded: NDArray[np.int64] = expanded
        self.surface_length: NDArray[np.float64] = on_ground

    @property
    def status(self) -> NDArray[np.str_]:
        return np.asarray(STATUSES[self._statuses])

    @property
    def points(self) -> list[NDArray[np.float64]]:
        return [route.points for route in self]

    def __len__(self) -> int:
        return len(self.length)

    def __getitem__(self, index: int) -> Route:
        i = range(len(self))[index]
        points = self._points[self._ends[i - 1] if i else 0 : self._ends[i]]
        numbers = float(self.length[i]), float(self.cost[i]), bool(self.proven[i]), int(self.expanded[i])
        query = self._finder, self._starts[i], self._goals[i]
        return Route(_core.STATUSES[self._statuses[i]], *numbers, float(self.surface_length[i]), points, query)

    def __iter__(self) -> Iterator[Route]:
        return (self[i] for i in range(len(self)))


class Pathfinder:
    """One algorithm on one map. Making it builds the indexes that it needs.

    On a grid map a pair of integers names a cell, and the path runs from its centre, or with endpoints="corner" from
    its corner. An any-angle algorithm takes every other point as it is, and with exact_ends a pair of integers too.
    With `sight`, the map is unknown to the algorithm, and a route is the whole walk of an agent that sees so far.
    Threads may share a pathfinder, but only those that have one each search at the same time.
    """

    def __init__(
        self,
        world: Map,
        algorithm: AlgorithmLike = "astar",
        radius: float = 0,
        *,
        exact_ends: bool = False,
        endpoints: str = "center",
        timeout: float | None = None,
        index_cache: PathLike | None = None,
        sight: int | None = None,
    ) -> None:
        config = make_config(
            {"radius": radius, "endpoints": endpoints, "timeout": timeout, "index_cache": index_cache, "sight": sight}
        )
        if not isinstance(world, Map):
            raise refusal("a Pathfinder takes a Map, such as Map.from_array(cells)", world)
        ends = _core.Ends.exact if exact_ends else _core.Ends.as_given
        self._finder, files = noting_inputs(lambda: _core.Finder(world._map, adapt(algorithm), config, ends))
        self._files = world._files + files

    def find_path(self, start: Place, goal: Place, *, nearest: bool = False) -> Route:
        """Find a path between two points (x, y), or on a mesh in space (x, y, z).

        With nearest, a goal that cannot be reached gives a partial one.
        """
        try:
            return Route(*self._finder.find_path(start, goal, bool(nearest)), (self, start, goal))
        except TypeError:
            raise refusal_of_ends(start, goal) from None

    def find_paths(self, starts: ArrayLike, goals: ArrayLike, *, nearest: bool = False) -> Routes:
        """Find a path for each row (x, y) of two arrays. Other threads run meanwhile."""
        return Routes(self, starts, goals, nearest)

    def nearest_reachable(self, start: Place, goal: Place) -> tuple[float, ...]:
        """The point nearest to the goal that can be reached from the start."""
        try:
            return tuple(self._finder.nearest_reachable(start, goal))
        except TypeError:
            raise refusal_of_ends(start, goal) from None

    @property
    def indexes(self) -> list[dict[str, Any]]:
        """The name, build time and size of each index that it uses, as in a result file."""
        return list(json.loads(self._finder.indexes()))
