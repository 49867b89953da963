"""Timed and checked runs, as DataFrames."""
from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _core
from .algorithm import AlgorithmLike, adapt
from .options import PathLike, as_text, as_texts, make_config
from .picture import Picture

if TYPE_CHECKING:
    import pandas

Algorithms = AlgorithmLike | Iterable[AlgorithmLike]


def as_frame(rows: str, about: str) -> pandas.DataFrame:
    import pandas  # It takes longer to import than most searches take.

    columns = dict(_core.columns())
    records = json.loads(rows)
    frame = pandas.DataFrame(records, columns=None if records else list(columns))
    for name in frame.columns:
        if not columns.get(name) and frame[name].isna().all():
            frame[name] = frame[name].astype(float)
    frame.attrs["record"] = about
    return frame


def start_run(inputs: Any, algorithms: Algorithms | None, options: dict[str, Any], draws: bool) -> list[str]:
    algorithms = options.pop("algo", algorithms)
    config = make_config(options)
    if algorithms is not None:
        listed = (
            list(algorithms) if isinstance(algorithms, Iterable) and not isinstance(algorithms, str) else [algorithms]
        )
        config.set_algorithms([adapt(algorithm) for algorithm in listed])
    if not (files := as_texts(inputs)):
        raise _core.InputError("there is no input; name a map, a scenario, a folder of them, or a suite")
    return _core.run(config, files, os.fsencode(_core.__file__), draws)


def run(
    inputs: PathLike | Iterable[PathLike], algorithms: Algorithms | None = None, **options: Any
) -> pandas.DataFrame:
    """Time algorithms and check every answer, as `navbench run` does, and return the rows.

    An input is a map, a scenario, a folder of scenarios or a suite. An algorithm is a spec such as "tra:f=1", or an
    Algorithm. Options are the flags, such as radius=[0, 0.4], every=10, paths=True or out="rows.csv". A wrong answer
    raises nothing; its row has the status "wrong".
    """
    rows, about, _ = start_run(inputs, algorithms, options, False)
    return as_frame(rows, about)


def replay(scenario: PathLike, query: int, algorithms: Algorithms, **options: Any) -> Picture:
    """Draw one query of a scenario, with the paths that a whole run finds for it."""
    return Picture(start_run(scenario, algorithms, {**options, "query": query, "paths": True}, True)[2])


def read(file: PathLike) -> pandas.DataFrame:
    """Read a result file in CSV, JSON or JSON Lines."""
    rows, about = _core.read(os.fsencode(file))
    return as_frame(rows, about)


def record(rows: pandas.DataFrame) -> dict[str, Any]:
    """What a result file says beside its rows: the options, the machine, and the cost of each index."""
    return dict(json.loads(rows.attrs.get("record", "{}")))


def summary(rows: pandas.DataFrame | PathLike, by: str = "all", baseline: str = "") -> pandas.DataFrame:
    """Compare the algorithms on the queries that all of them solved, as `navbench summary` does.

    `by` is all, set, map or bucket. Speed-ups are over the baseline; else over astar, or the first algorithm.
    """
    import pandas

    def text(value: Any) -> str:
        if pandas.isna(value):
            return ""
        return as_text(int(value) if isinstance(value, float) and value.is_integer() else value).decode()

    frame = rows if isinstance(rows, pandas.DataFrame) else read(rows)
    table = [(str(name), [text(value) for value in frame[name].tolist()]) for name in frame.columns if name != "path"]
    return pandas.DataFrame(json.loads(_core.summarise(table, json.dumps(record(frame)), by, baseline)))
