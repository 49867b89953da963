"""What a report needs to draw some queries: their maps, and every algorithm's path."""
import base64
import hashlib
import json
import re
from itertools import chain
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd

from navlib.program import Refusal, navbench
from navlib.results import DEFAULT_RULE, QUERY, Results, rule_of
from navlib.specs import is_built_in

SECONDS_PER_SEARCH = 10


def notable_queries(results: Results, count: int) -> pd.DataFrame:
    """Rows, with the column `why`. Each algorithm's most extreme query comes before any one's second."""
    rows = results.rows
    solved = rows[rows.status == "ok"]
    kinds = {
        "wrong": rows[rows.status == "wrong"],
        "time": solved.sort_values("time_us", ascending=False),
        "excess": solved[solved.excess > 1e-4].sort_values("excess", ascending=False),
    }
    chosen = []
    for why, own in kinds.items():
        own = own.drop_duplicates([*QUERY, "algorithm"])
        chosen.append(
            own.assign(why=why, turn=own.groupby("algorithm").cumcount()).sort_values("turn", kind="stable").head(count)
        )
    return pd.concat(chosen)


def points_of(linestring: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+(?:e[-+]?\d+)?", linestring)]


class QueryViewer:
    def __init__(self, results: Results, map_dir: Path | None) -> None:
        self.results = results
        self.map_dir = map_dir
        self.maps: dict[tuple[object, ...], dict[str, Any]] = {}
        self.queries: dict[tuple[object, ...], dict[str, Any]] = {}

    def as_json(self) -> dict[str, Any]:
        return {"maps": list(self.maps.values()), "queries": list(self.queries.values())}

    def add(self, row: Any) -> int:
        """Its position among the queries. Raises Refusal where it cannot be drawn."""
        key = (row.set, row.scenario, row.query, row.radius)
        if key not in self.queries:
            self.queries[key] = self.describe(row)
        return list(self.queries).index(key)

    def locate(self, meta: dict[str, Any], key: str, value: str) -> Path:
        """An input of the run, which is known by its hash."""
        for entry in (entry for entry in meta["inputs"] if entry[key] == value):
            path = Path(entry["path"])
            elsewhere = (file for file in self.map_dir.rglob("*") if file.name == path.name) if self.map_dir else ()
            for file in chain([Path(meta["directory"]) / path, path], elsewhere):
                if file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == entry["sha256"]:
                    return file.resolve()
        raise Refusal(f"{Path(value).name} has moved or changed; give --map-dir")

    def commands(self, row: Any) -> tuple[list[object], list[object]]:
        """Those that draw the row's map, and that search on it."""
        meta = self.results.metas[row.file]
        scenarios = (
            entry for entry in meta.get("scenarios", []) if (entry["set"], entry["scenario"]) == (row.set, row.scenario)
        )
        scenario = next(scenarios, None)
        if scenario is None:
            raise Refusal("the result does not say where its map is")
        source = next(entry for entry in scenario["maps"] if entry["name"] == row.map)
        file = self.locate(meta, "path", source["path"])
        options = [
            f"--{key.replace('_', '-')}={value}" for key, value in rule_of(meta).items() if value != DEFAULT_RULE[key]
        ]
        options += [f"--cell-size={size}" for size in [meta["options"]["cell_size"]] if size]
        endpoints = f"--endpoints={meta['options']['endpoints']}"
        if scenario["changing"]:
            events = self.locate(meta, "name", f"{row.set}/{row.scenario}")
            draw: list[object] = ["render", events, f"--map={file}", f"--query={row.query:.0f}", *options]
            return draw, [*draw, endpoints]
        options += [f"--size={source['size']}"] if source["size"] else []
        options += [
            f"--{key}={meta['options'][key]}" for key in ("blocked", "bounds", "crs") if meta["options"].get(key)
        ]
        ends = [f"--from={row.start_x!r},{row.start_y!r}", f"--to={row.goal_x!r},{row.goal_y!r}"]
        ends += ["--nearest"] if meta["options"].get("nearest") else []
        return ["render", file, *options], ["path", file, *options, *ends, endpoints]

    def add_map(self, command: list[object]) -> int:
        key = tuple(command)
        if key not in self.maps:
            svg = navbench(*command)
            frame = ElementTree.fromstring(svg).attrib
            self.maps[key] = {
                "image": "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode(),
                "box": points_of(frame["viewBox"]),
                "origin": points_of(frame["data-origin"]),
                "scale": float(frame["data-scale"]),
            }
        return list(self.maps).index(key)

    def describe(self, row: Any) -> dict[str, Any]:
        """A path that the result does not hold is found again, but never by an outside program."""
        rows = self.results.rows
        rows = rows[(rows["query"] == row.query) & (rows.radius == row.radius)]
        rivals = rows[(rows.set == row.set) & (rows.scenario == row.scenario)].drop_duplicates("algorithm")
        draw, search = self.commands(row)
        specs = list(filter(is_built_in, rivals[(rivals.path == "") & rivals.status.isin(["ok", "wrong"])].algorithm))
        search += [f"--algo={','.join(specs)}", f"--radius={row.radius!r}", f"--timeout={SECONDS_PER_SEARCH}"]
        lines = navbench(*search, "--no-optimum", "--json", may_be_wrong=True).splitlines() if specs else []
        found = {answer["algorithm"]: answer for answer in map(json.loads, lines)}
        paths = []
        for rival in rivals.itertuples():
            again = found.get(rival.algorithm, {})
            points = points_of(rival.path or again.get("path") or "")
            facts = [rival.status.replace("_", " ")] * (rival.status != "ok")
            facts += [f"cost {rival.cost:,.2f}"] * pd.notna(rival.cost) + [f"{rival.time_us:,.1f} µs"] * pd.notna(
                rival.time_us
            )
            if not points and rival.status in ("ok", "wrong"):
                facts.append("not drawn; run with --paths")
            elif again and not abs((again["cost"] or 0) - rival.cost) <= 1e-6 * (1 + rival.cost):
                facts.append("drawn from a new search, whose path differs from the run's")
            paths.append({"algorithm": rival.algorithm, "points": points, "facts": ", ".join(facts)})
        radius = f", radius {row.radius:g}" * bool(row.radius)
        return {
            "title": f"{row.scenario}, query {row.query:.0f}{radius}",
            "map": self.add_map(draw),
            "ends": next(
                (path["points"] for path in paths if path["points"]), [row.start_x, row.start_y, row.goal_x, row.goal_y]
            ),
            "paths": paths,
        }
