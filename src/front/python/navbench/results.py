"""One or more results, as the table that figures, reports and citations are made from."""
import functools
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any, Union

import pandas as pd

from . import _core
from .columns import as_columns
from .options import PathLike, refusal
from .runs import files_of, maps_of, read, record
from .specs import parameters_of

QUERY = ["set", "scenario", "query"]
Source = Union[pd.DataFrame, PathLike]


@dataclass
class Part:
    """The rows of one run or file, and its record, which is empty where there is none."""

    name: str
    rows: pd.DataFrame
    record: dict[str, Any]
    files: list[str]
    maps: Sequence[_core.Map] = ()  # by scenario, where the run had them in memory

    @property
    def meta(self) -> dict[str, Any]:
        return dict(self.record.get("meta", {}))

    @property
    def inputs(self) -> list[Path]:
        """The files of the result, and those that its run read, both where they were and as seen from here."""
        paths = [entry["path"] for entry in self.meta.get("inputs", [])] + self.meta.get("other_inputs", [])
        folders = {self.meta.get("directory", "."), "."}
        return [*map(Path, self.files), *(Path(folder, path) for folder in folders for path in paths)]


def excess_percent(cost: pd.Series, optimum: pd.Series) -> pd.Series:
    return (100 * (cost / optimum - 1)).clip(lower=0).mask((optimum == 0) & cost.notna(), 0)


@dataclass
class Results:
    parts: list[Part]
    chosen: tuple[str, ...] = ()  # the order of the algorithms, where it is not that of the rows
    frame_us: float | None = None  # what one frame may take, where the summary and the advice are to allow for that

    @functools.cached_property
    def rows(self) -> pd.DataFrame:
        """All columns, with an empty text for a missing one; and `part`, `time_us`, `excess` and `first_excess`."""
        kinds = {name: kind for name, kind, _, _ in _core.no_rows()}
        frames = [part.rows.reindex(columns=list(kinds)).assign(part=number) for number, part in enumerate(self.parts)]
        for frame in frames:
            frame.attrs = {}
        rows = pd.concat(frames, ignore_index=True)
        for name, kind in kinds.items():
            if kind == "text":
                rows[name] = rows[name].astype(object).where(rows[name].notna(), "")
            elif kind != "switch":
                rows[name] = rows[name].astype(float)
        rows["time_us"] = rows.time_ns / 1e3

        # The rows of other programs may have lengths alone.
        rows["cost"] = rows.cost.fillna(rows.length)
        rows["optimal_cost"] = rows.optimal_cost.fillna(rows.optimal_length)
        rows["excess"] = excess_percent(rows.cost, rows.optimal_cost)
        rows["first_excess"] = excess_percent(rows.first_length, rows.optimal_length)
        return pd.concat(rows[rows.algorithm == spec] for spec in self.chosen) if self.chosen else rows

    @functools.cached_property
    def indexes(self) -> pd.DataFrame:
        listed: list[Any] = [{"radii": [], **index} for part in self.parts for index in part.record.get("indexes", [])]
        indexes = pd.DataFrame(listed)
        needed = ["set", "scenario", "map", "index", "build_ns", "bytes", "used_by", "radii"]
        return indexes.reindex(columns=list(dict.fromkeys([*needed, *indexes.columns])))

    @property
    def metas(self) -> list[dict[str, Any]]:
        return [part.meta for part in self.parts]

    @property
    def inputs(self) -> list[Path]:
        return [file for part in self.parts for file in part.inputs]

    @property
    def caveats(self) -> list[str]:
        """Why the rows may not be what they seem, a sentence each."""
        return self.native.caveats()

    @property
    def algorithms(self) -> list[str]:
        return list(self.rows.algorithm.unique())

    @property
    def asks_about_calls(self) -> bool:
        """Whether there is a frame to keep within, or some path came in pieces."""
        return self.frame_us is not None or bool((self.rows.max_call_ns < self.rows.time_ns).any())

    def display_names(self, given: Mapping[str, str]) -> dict[str, str]:
        """A plug-in that is given no name has the one that it declares."""
        return {**self.native.declared_names(), **given}

    def parameters_of(self, spec: str) -> dict[str, str]:
        """With the defaults, which for a plug-in are in the record."""
        plugins = [meta["plugins"][spec] for meta in self.metas if spec in meta.get("plugins", {})]
        return {**(plugins[0]["defaults"] if plugins else {}), **parameters_of(spec)}

    def only(self, algorithms: list[str]) -> "Results":
        """In the order given."""
        for spec in set(algorithms) - set(self.algorithms):
            raise _core.InputError(f"the algorithm '{spec}' has no rows; choose from {', '.join(self.algorithms)}")
        parts = [replace(part, rows=part.rows[part.rows.algorithm.isin(algorithms)]) for part in self.parts]
        return replace(self, parts=parts, chosen=tuple(dict.fromkeys(algorithms)))

    def within_frame(self, frame_us: float | None) -> "Results":
        if frame_us is None:
            return self
        if isinstance(frame_us, bool) or not isinstance(frame_us, Real) or not 0.001 <= float(frame_us) <= 1e9:
            raise refusal("--frame-us takes a number of microseconds from 0.001 to 1000000000", frame_us)
        return replace(self, frame_us=float(frame_us))

    def by_problem(self) -> dict[str, "Results"]:
        """Results that may be compared, under the options in which they differ from the others."""
        labels = _core.label_problems([json.dumps(part.record) for part in self.parts])
        if len(set(labels)) == 1:
            return {"": self}
        return {
            label: replace(self, parts=[part for part, own in zip(self.parts, labels) if own == label])
            for label in labels
        }

    @functools.cached_property
    def native(self) -> _core.Results:
        native = _core.Results(self.frame_us)
        for part in self.parts:
            native.add(as_columns(part.rows), json.dumps(part.record))
        return native

    def summary(self, baseline: str, by: str = "all") -> pd.DataFrame:
        """navbench's own, so that a figure and a table never differ."""
        return pd.DataFrame(json.loads(self.native.summary(by, baseline)))

    def choose_baseline(self, wanted: str | None) -> str:
        algorithms = self.algorithms
        if wanted and wanted not in algorithms:
            raise _core.InputError(f"the baseline '{wanted}' has no rows; choose from {', '.join(algorithms)}")
        return wanted or ("astar" if "astar" in algorithms or not algorithms else algorithms[0])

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


def read_part(source: Source, number: int) -> Part:
    if isinstance(source, pd.DataFrame):
        name, rows = f"run {number}", source
        for column in ("scenario", "query", "algorithm", "model", "radius", "status", "time_ns"):
            if column not in rows:
                raise _core.InputError(f"the rows have no column '{column}'; give those of run() or read()")
    elif isinstance(source, (str, os.PathLike)):
        name, rows = Path(source).name, read(source)
    else:
        raise refusal("give rows, or the name of a result file", source)
    return Part(name, rows, record(rows), files_of(rows), maps_of(rows))


def read_results(sources: Source | Iterable[Source] | Results) -> Results:
    if isinstance(sources, Results):
        return sources
    listed: list[Any] = [sources]
    if isinstance(sources, Iterable) and not isinstance(sources, (pd.DataFrame, str)):
        listed = list(sources)
    if not listed:
        raise _core.InputError("there is no result; give rows, or the name of a result file")
    return Results([read_part(source, number + 1) for number, source in enumerate(listed)])


def with_speedup(rows: pd.DataFrame, baseline: str) -> pd.DataFrame:
    """Each query's own ratio of times, for the other algorithms."""
    reference = rows[rows.algorithm == baseline].groupby(QUERY).time_us.median().rename("baseline_us")
    others = rows[rows.algorithm != baseline].join(reference, on=QUERY)
    return others.assign(speedup=others.baseline_us / others.time_us.where(others.time_us > 0))
