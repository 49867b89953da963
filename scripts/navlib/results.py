"""Result files as pandas tables."""
import gzip
import io
import json
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from navlib.program import Refusal, navbench

NAMES = ["set", "scenario", "map", "algorithm", "model", "status", "proven", "note", "clock"]
NUMBERS = [
    "query",
    "start_x",
    "start_y",
    "goal_x",
    "goal_y",
    "radius",
    "length",
    "optimal_length",
    "scenario_length",
    "time_ns",
    "first_time_ns",
    "first_length",
    "expanded",
    "memory_bytes",
    "update_ns",
    "cost",
    "optimal_cost",
]
QUERY = ["set", "scenario", "query"]
DEFAULT_RULE = {"terrain": "standard", "moves": "8", "diagonal_cost": math.sqrt(2), "costs": None, "step_cost": "mean"}


@dataclass
class Results:
    rows: pd.DataFrame
    indexes: pd.DataFrame
    metas: list[dict[str, Any]]  # by file; empty where it has none
    files: list[Path]
    chosen: tuple[str, ...] = ()  # the algorithms, where the files hold others too

    @property
    def algorithms(self) -> list[str]:
        return list(self.rows.algorithm.unique())

    def only(self, algorithms: list[str]) -> "Results":
        """In the order given."""
        for spec in set(algorithms) - set(self.algorithms):
            raise Refusal(f"the algorithm '{spec}' has no rows; choose from {', '.join(self.algorithms)}")
        chosen = tuple(dict.fromkeys(algorithms))
        return replace(self, rows=pd.concat(self.rows[self.rows.algorithm == spec] for spec in chosen), chosen=chosen)

    def summary(self, baseline: str, by: str = "all") -> pd.DataFrame:
        """navbench's own, so that a figure and a table never differ."""
        options = [f"--baseline={baseline}", f"--by={by}", *(f"--algo={spec}" for spec in self.chosen)]
        return pd.DataFrame(json.loads(navbench("summary", "--format=json", *options, "--", *self.files)))

    def compared(self, radius: float) -> pd.DataFrame:
        """The rows of the queries that every algorithm solved, leaving out the algorithms that solved none."""
        solved = self.rows[(self.rows.radius == radius) & (self.rows.status == "ok")]
        solvers = solved.groupby(QUERY).algorithm.transform("nunique")
        rows = solved[solvers == solved.algorithm.nunique()].copy()

        # One length for all the rows of a query, so that they fall in the same bin.
        shortest = rows.groupby(QUERY).length.transform("min")
        rows["path_length"] = rows.scenario_length.where(rows.scenario_length > 0, shortest)
        return rows

    def index_costs(self, algorithm: str, radius: float = 0) -> pd.DataFrame:
        """build_ns and bytes, by map."""
        used = [
            algorithm in users and radius in radii for users, radii in zip(self.indexes.used_by, self.indexes.radii)
        ]
        own = self.indexes[pd.Series(used, dtype=bool)].drop_duplicates(["set", "scenario", "map", "index"])
        return own.groupby(["set", "scenario", "map"])[["build_ns", "bytes"]].sum()


def parse_rows(source: Path | io.StringIO, with_paths: bool) -> pd.DataFrame:
    types = {column: float if column in NUMBERS else str for column in NAMES + NUMBERS + ["path"] * with_paths}
    rows = pd.read_csv(
        source,
        usecols=list(types),
        dtype=types,
        keep_default_na=False,
        na_values=dict.fromkeys(NUMBERS, [""]),
        encoding_errors="replace",
    )
    for name in NAMES[:4]:
        # navbench puts an apostrophe before a name that a spreadsheet would take for a formula.
        guarded = [
            text for text in rows[name].unique() if text[:1] == "'" and text.lstrip("' ")[:1] in list("=+-@\t\r")
        ]
        if guarded:
            rows[name] = rows[name].replace({text: text[1:] for text in guarded})
    return rows


def read_rows(file: Path, with_paths: bool) -> pd.DataFrame:
    """navbench itself reads every form but its own current CSV, and names the line of any fault."""
    try:
        if file.suffix == ".csv":
            rows = parse_rows(file, with_paths)
            if rows.status.ne("").all() and rows["query"].notna().all() and file_ends_its_line(file):
                return rows
    except (ValueError, OSError):
        pass
    return parse_rows(io.StringIO(navbench("convert", file, "-")), with_paths)


def file_ends_its_line(file: Path) -> bool:
    with file.open("rb") as stream:
        stream.seek(-1, io.SEEK_END)
        return stream.read() == b"\n"


def read_record(file: Path) -> dict[str, Any]:
    plain = file.with_suffix("") if file.suffix == ".gz" else file
    source = file if plain.suffix == ".json" else plain.with_suffix(".meta.json")
    if not source.exists():
        return {}
    content = source.read_bytes()
    try:
        record: dict[str, Any] = json.loads(gzip.decompress(content) if source.suffix == ".gz" else content)
    except ValueError as error:
        raise Refusal(f"{source}: this is not whole JSON ({error}); correct it, or remove it") from error
    record.pop("queries", None)
    return record


def excess_percent(cost: pd.Series, optimum: pd.Series) -> pd.Series:
    return (100 * (cost / optimum - 1)).clip(lower=0).mask((optimum == 0) & cost.notna(), 0)


def read_results(files: list[Path], with_paths: bool = False) -> Results:
    parts = [read_rows(file, with_paths).assign(file=number) for number, file in enumerate(files)]
    rows = pd.concat(parts, ignore_index=True)
    rows["time_us"] = rows.time_ns / 1e3

    # Older files, and those of other programs, have lengths alone.
    rows["cost"] = rows.cost.fillna(rows.length)
    rows["optimal_cost"] = rows.optimal_cost.fillna(rows.optimal_length)
    rows["excess"] = excess_percent(rows.cost, rows.optimal_cost)
    rows["first_excess"] = excess_percent(rows.first_length, rows.optimal_length)
    records = [read_record(file) for file in files]
    indexes = pd.DataFrame([{"radii": [], **index} for record in records for index in record.get("indexes", [])])
    needed = ["set", "scenario", "map", "index", "build_ns", "bytes", "used_by", "radii"]
    indexes = indexes.reindex(columns=list(dict.fromkeys([*needed, *indexes.columns])))
    return Results(rows, indexes, [record.get("meta", {}) for record in records], files)


def choose_baseline(rows: pd.DataFrame, wanted: str | None) -> str:
    algorithms: list[str] = list(rows.algorithm.unique())
    if wanted and wanted not in algorithms:
        raise Refusal(f"the baseline '{wanted}' has no rows; choose from {', '.join(algorithms)}")
    return wanted or ("astar" if "astar" in algorithms or not algorithms else algorithms[0])


def with_speedup(rows: pd.DataFrame, baseline: str) -> pd.DataFrame:
    """Each query's own ratio of times, for the other algorithms."""
    reference = rows[rows.algorithm == baseline].groupby(QUERY).time_us.median().rename("baseline_us")
    others = rows[rows.algorithm != baseline].join(reference, on=QUERY)
    return others.assign(speedup=others.baseline_us / others.time_us.where(others.time_us > 0))


def write_csv(table: pd.DataFrame, file: Path) -> None:
    """As navbench does, it puts an apostrophe before a name that a spreadsheet would take for a formula."""
    guarded = table.replace(r"^(?=[' ]*[=+\-@\t\r])", "'", regex=True)
    guarded.to_csv(file, index=False, float_format="%.10g", errors="replace")


def rule_of(meta: dict[str, Any]) -> dict[str, Any]:
    """The options that say where a path may go and what it costs. An older record lacks some."""
    return {key: meta.get("options", {}).get(key, default) for key, default in DEFAULT_RULE.items()}
