"""Result files as pandas tables."""
import gzip
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from navlib.program import Refusal, navbench

NAMES = ["set", "scenario", "map", "algorithm", "model", "status", "proven", "note"]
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
]
QUERY = ["set", "scenario", "query"]


@dataclass
class Results:
    rows: pd.DataFrame
    indexes: pd.DataFrame
    metas: list[dict[str, Any]]  # by file; empty where it has none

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


def parse_rows(source: Path | io.StringIO) -> pd.DataFrame:
    types = {column: str if column in NAMES else float for column in NAMES + NUMBERS}
    rows = pd.read_csv(
        source,
        usecols=NAMES + NUMBERS,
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


def read_rows(file: Path) -> pd.DataFrame:
    """navbench itself reads every form but its own CSV, and names the line of any fault."""
    try:
        if file.suffix == ".csv":
            rows = parse_rows(file)
            if rows.status.ne("").all() and rows["query"].notna().all() and file_ends_its_line(file):
                return rows
    except (ValueError, OSError):
        pass
    return parse_rows(io.StringIO(navbench("convert", file, "-")))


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


def read_results(files: list[Path]) -> Results:
    rows = pd.concat([read_rows(file).assign(file=number) for number, file in enumerate(files)], ignore_index=True)
    rows["time_us"] = rows.time_ns / 1e3
    optimum = rows.optimal_length.where(rows.optimal_length > 0)
    rows["excess"] = (100 * (rows.length / optimum - 1)).clip(lower=0)
    rows["first_excess"] = (100 * (rows.first_length / optimum - 1)).clip(lower=0)
    records = [read_record(file) for file in files]
    indexes = pd.DataFrame([{"radii": [], **index} for record in records for index in record.get("indexes", [])])
    needed = ["set", "scenario", "map", "index", "build_ns", "bytes", "used_by", "radii"]
    indexes = indexes.reindex(columns=list(dict.fromkeys([*needed, *indexes.columns])))
    return Results(rows, indexes, [record.get("meta", {}) for record in records])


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
