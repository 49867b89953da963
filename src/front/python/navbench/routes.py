"""Maps, and paths on them."""
from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .algorithm import AlgorithmLike, adapt
from .options import PathLike, make_config
from .picture import Picture

Place = Sequence[float] | NDArray[Any]
MAP_OPTIONS = ("blocked", "bounds", "crs", "terrain", "moves", "diagonal_cost", "costs", "step_cost", "cell_size")
STATUSES = np.array(_core.STATUSES)


def map_config(options: dict[str, Any]) -> _core.Config:
    if unknown := [keyword for keyword in options if keyword not in MAP_OPTIONS]:
        raise _core.InputError(f"a map has no option '{unknown[0]}'; it has {', '.join(MAP_OPTIONS)}")
    return make_config(options)


def as_letters(cells: ArrayLike) -> NDArray[np.uint8]:
    array = np.asarray(cells)
    if array.dtype.kind not in "US":
        if array.dtype.kind not in "biuf" or not np.isin(array, (0, 1)).all():
            raise _core.InputError("cells are True where they can be walked, or else letters; try array > 0")
        return np.where(array, ord("."), ord("@")).astype(np.uint8)
    rows = [list(row) if isinstance(row, str) else row for row in np.atleast_1d(array).astype(str).tolist()]
    if len({len(row) for row in rows}) > 1 or any(len(cell) != 1 or ord(cell) > 127 for row in rows for cell in row):
        raise _core.InputError("give rows of equal length, with one ASCII letter for each cell")
    return np.array([[ord(cell) for cell in row] for row in rows], dtype=np.uint8)


class Map:
    """A grid or polygon map, with the indexes that its pathfinders share.

    The file may have any format that the command line reads. The options are those of `navbench path`: blocked,
    bounds, crs, terrain, moves, diagonal_cost, costs, step_cost and cell_size. `size` scales a grid map.
    """

    def __init__(self, file: PathLike, *, size: tuple[int, int] | None = None, **options: Any) -> None:
        self._map = _core.Map.from_file(map_config(options), os.fsencode(file), size)

    @classmethod
    def _of(cls, native: _core.Map) -> Map:
        world = cls.__new__(cls)
        world._map = native
        return world

    @classmethod
    def from_array(cls, walkable: ArrayLike, **options: Any) -> Map:
        """Make a grid map from an array indexed [y, x]: True where it can be walked, or rows of a .map's letters."""
        return cls._of(_core.Map.from_letters(map_config(options), as_letters(walkable)))

    @classmethod
    def from_polygons(cls, ground: Iterable[ArrayLike], obstacles: Iterable[ArrayLike] = (), **options: Any) -> Map:
        """Make a map on which what lies in any polygon of the ground, and in no obstacle, can be walked."""
        return cls._of(_core.Map.from_polygons(map_config(options), list(ground), list(obstacles)))

    @property
    def walkable(self) -> NDArray[np.bool_]:
        """A copy of the cells, indexed [y, x]."""
        return self._map.walkable()

    def edit(self, x: int, y: int, walkable: ArrayLike) -> None:
        """Write cells, given as for from_array, with their top left at (x, y). Pathfinders stay valid."""
        self._map.edit(x, y, as_letters(walkable))

    def draw(self, show: str | Iterable[str] = (), level: int = 3) -> Picture:
        """Draw it, with any of the layers grid, mesh, degrees, polygons, pra and voronoi."""
        return Picture(self._map.draw(show.split(",") if isinstance(show, str) else list(show), level))

    def _repr_svg_(self) -> str:
        return self.draw().svg


@dataclass(eq=False)
class Route:
    """The answer to one query. Where there is no path, length and cost are 0 and there are no points."""

    status: str
    """ok, no_path, invalid_endpoint, limit, unsupported or partial."""
    length: float
    cost: float
    proven: bool
    """Whether it is proven to be the cheapest in its algorithm's model."""
    expanded: int
    points: NDArray[np.float64] = field(repr=False)
    """A row (x, y) for each end and bend. The centre of cell (x, y) is (x + 0.5, y + 0.5)."""
    _query: tuple[_core.Finder, Place, Place] = field(repr=False)

    def draw(self) -> Picture:
        """Draw it on its map, with what the search looked at."""
        finder, start, goal = self._query
        return Picture(finder.draw(start, goal, self.status, self.cost, self.points))

    def _repr_svg_(self) -> str:
        return self.draw().svg


class Routes:
    """The answers to many queries: an array for each number of a Route, and a Route for each index."""

    def __init__(self, finder: _core.Finder, starts: ArrayLike, goals: ArrayLike, nearest: bool) -> None:
        self._finder, self._starts, self._goals = finder, np.array(starts), np.array(goals)
        self._statuses, length, cost, proven, expanded, self._points, self._ends = finder.find_paths(
            self._starts, self._goals, nearest
        )
        self.length: NDArray[np.float64] = length
        self.cost: NDArray[np.float64] = cost
        self.proven: NDArray[np.bool_] = proven
        self.expanded: NDArray[np.int64] = expanded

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
        return Route(
            _core.STATUSES[self._statuses[i]], *numbers, points, (self._finder, self._starts[i], self._goals[i])
        )

    def __iter__(self) -> Iterator[Route]:
        return (self[i] for i in range(len(self)))


class Pathfinder:
    """One algorithm on one map. Making it builds the indexes that it needs.

    On a grid map a path runs between the centres of the cells that hold its ends, or between their corners with
    endpoints="corner". With exact_ends, an any-angle algorithm takes the ends as they are. Threads may share a
    pathfinder, but only those that have one each search at the same time.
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
    ) -> None:
        config = make_config({"radius": radius, "endpoints": endpoints, "timeout": timeout, "index_cache": index_cache})
        self._finder = _core.Finder(world._map, adapt(algorithm), config, exact_ends)

    def find_path(self, start: Place, goal: Place, *, nearest: bool = False) -> Route:
        """Find a path between two points (x, y). With nearest, a goal that cannot be reached gives a partial one."""
        return Route(*self._finder.find_path(start, goal, nearest), (self._finder, start, goal))

    def find_paths(self, starts: ArrayLike, goals: ArrayLike, *, nearest: bool = False) -> Routes:
        """Find a path for each row (x, y) of two arrays. Other threads run meanwhile."""
        return Routes(self._finder, starts, goals, nearest)

    def nearest_reachable(self, start: Place, goal: Place) -> tuple[float, float]:
        """The point nearest to the goal that can be reached from the start."""
        x, y = self._finder.nearest_reachable(start, goal)
        return x, y

    @property
    def indexes(self) -> list[dict[str, Any]]:
        """The name, build time and size of each index that it uses, as in a result file."""
        return list(json.loads(self._finder.indexes()))
