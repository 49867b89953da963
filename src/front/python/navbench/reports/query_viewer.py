"""What a report needs to draw some queries: their maps, and every algorithm's path, in the pixels of the picture."""
import base64
import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import InputError
from ..options import make_config
from ..results import QUERY, Results
from ..routes import Map
from ..sources import Sources, without_notices
from ..specs import is_built_in
from ..wording import exact

SECONDS_PER_SEARCH = 10


def notable_queries(rows: pd.DataFrame, count: int) -> pd.DataFrame:
    """Of rows of one radius, with the column `why`. Each algorithm's most extreme comes before any one's second."""
    solved = rows[rows.status == "ok"]
    kinds = {
        "wrong": rows[rows.status == "wrong"],
        "time": solved[solved.time_us.notna()].sort_values("time_us", ascending=False),
        "excess": solved[solved.excess > 1e-4].sort_values("excess", ascending=False),
    }
    if kinds["time"].empty:
        kinds["length"] = solved.sort_values("length", ascending=False)
    chosen = []
    for why, own in kinds.items():
        own = own.drop_duplicates([*QUERY, "algorithm"])
        chosen.append(
            own.assign(why=why, turn=own.groupby("algorithm").cumcount()).sort_values("turn", kind="stable").head(count)
        )
    return pd.concat(chosen)


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", text)]


def ends_of(row: Any) -> tuple[list[float], list[float]]:
    start, goal = [row.start_x, row.start_y], [row.goal_x, row.goal_y]
    return (start, goal) if pd.isna(row.start_z) else ([*start, row.start_z], [*goal, row.goal_z])


class DrawnMap:
    def __init__(self, world: Map, endpoints: str, sight: int | None) -> None:
        self.sight = sight
        self.native, self.endpoints = world._map, endpoints
        self.finders: dict[tuple[str, float], _core.Finder] = {}
        svg = world.draw().svg
        frame = ElementTree.fromstring(svg).attrib
        self.origin, self.scale = numbers_in(frame["data-origin"]), float(frame["data-scale"])
        image = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        self.picture = {"image": image, "box": numbers_in(frame["viewBox"])}

    def in_pixels(self, drawn: NDArray[np.float64]) -> list[list[float]]:
        return list(((drawn - self.origin) * self.scale).round(3).tolist())

    def line(self, points: ArrayLike) -> list[list[float]]:
        """A robot's map is drawn upside down from its coordinates, and floors and degrees are projected."""
        return self.in_pixels(self.native.to_picture(points))

    def ends(self, row: Any) -> list[list[float]]:
        """They come from the query, since a path may be wrong."""
        return self.in_pixels(self.native.ends_in_picture(*ends_of(row), row.model, self.endpoints))

    def search(self, row: Any) -> tuple[ArrayLike, float]:
        """The points and the cost of the row's path, found again."""
        key = row.algorithm, row.radius
        try:
            if key not in self.finders:
                options = {"radius": row.radius, "endpoints": self.endpoints, "sight": self.sight}
                config = make_config({**options, "timeout": SECONDS_PER_SEARCH})
                self.finders[key] = _core.Finder(self.native, row.algorithm, config, _core.Ends.in_cells)
            _, _, cost, *_, points = self.finders[key].find_path(*ends_of(row), row.status == "partial")
        except InputError:
            return [], np.nan
        return points, cost


class QueryViewer:
    def __init__(self, map_dir: Path | None) -> None:
        self.map_dir = map_dir
        self.maps: list[dict[str, Any]] = []
        self.queries: list[dict[str, Any]] = []
        self.files_read: list[str] = []

    def add(self, results: Results, chosen: pd.DataFrame, problem: str) -> list[int | InputError]:
        """For each chosen row, its position among the queries, or why it cannot be drawn."""
        sources = [Sources(part, self.map_dir) for part in results.parts]
        places: dict[tuple[object, ...], Any] = {}
        outcomes: dict[tuple[object, ...], int | InputError] = {}
        by_map: dict[tuple[object, ...], list[Any]] = {}
        keys: list[tuple[object, ...]] = [(row.set, row.scenario, row.query, row.radius) for row in chosen.itertuples()]
        for key, row in zip(keys, chosen.itertuples()):
            places.setdefault(key, row)
        for key, row in places.items():
            try:
                by_map.setdefault(sources[row.part].identity(row), []).append((key, row))
            except InputError as reason:
                outcomes[key] = reason

        # One map at a time, since its indexes may be large.
        for listed in by_map.values():
            try:
                with without_notices():
                    drawn = self.add_map(sources[listed[0][1].part], listed[0][1])
                    for key, row in listed:
                        self.queries.append(self.describe(results, row, drawn, problem))
                        outcomes[key] = len(self.queries) - 1
            except InputError as reason:
                outcomes = {**{key: reason for key, _ in listed}, **outcomes}
        return [outcomes[key] for key in keys]

    def add_map(self, sources: Sources, row: Any) -> DrawnMap:
        world = sources.load(row)
        self.files_read += world._files
        options = sources.meta.get("options", {})
        drawn = DrawnMap(world, options.get("endpoints", "center"), options.get("sight"))
        if drawn.picture not in self.maps:
            self.maps.append(drawn.picture)
        return drawn

    def describe(self, results: Results, row: Any, drawn: DrawnMap, problem: str) -> dict[str, Any]:
        rows = results.rows
        rows = rows[(rows["query"] == row.query) & (rows.radius == row.radius)]
        rivals = rows[(rows.set == row.set) & (rows.scenario == row.scenario)].drop_duplicates("algorithm")
        place = f"{'/'.join(filter(None, (row.set, row.scenario)))}, query {row.query:.0f}"
        return {
            "title": ", ".join(filter(None, [place, f"radius {exact(row.radius)}" * bool(row.radius), problem])),
            "map": self.maps.index(drawn.picture),
            "ends": drawn.ends(row),
            "paths": [self.path_of(rival, drawn) for rival in rivals.itertuples()],
        }

    @staticmethod
    def path_of(row: Any, drawn: DrawnMap) -> dict[str, Any]:
        """One that the result does not hold is found again, but never by an outside program."""
        facts = [row.status.replace("_", " ")] * (row.status != "ok")
        facts += [f"cost {row.cost:,.2f}"] * pd.notna(row.cost) + [f"{row.time_us:,.1f} µs"] * pd.notna(row.time_us)
        numbers = iter(numbers_in(row.path))
        points: Any = list(zip(*[numbers] * (3 if row.path.startswith("LINESTRING Z") else 2)))
        if not points and row.status in ("ok", "wrong", "partial"):
            cost = np.nan
            if is_built_in(row.algorithm) and row.clock != "own":
                points, cost = drawn.search(row)
            if not len(points):
                facts.append("not drawn; run with --paths")
            elif not abs(cost - row.cost) <= 1e-6 * (1 + row.cost):
                facts.append("drawn from a new search, whose path differs from the run's")
        return {"algorithm": row.algorithm, "points": drawn.line(points), "facts": ", ".join(facts)}
