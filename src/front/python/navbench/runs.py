"""Timed and checked runs, as DataFrames."""
from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core
from .algorithm import AlgorithmLike, adapt
from .columns import as_frame
from .options import PathLike, as_text, is_collection, make_config, refusal
from .outputs import noting_inputs
from .picture import Picture
from .routes import Map

if TYPE_CHECKING:
    import pandas

DEMO = Path(__file__).parent / "demo" / "scenarios"
Algorithms = AlgorithmLike | Iterable[AlgorithmLike]


class RecordText(str):
    """A record that keeps the maps in memory that its run had, so that a report can draw them. It is saved as text."""

    maps: Sequence[_core.Map] = ()

    def __deepcopy__(self, memo: object) -> RecordText:
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def maps_of(rows: pandas.DataFrame) -> Sequence[_core.Map]:
    return getattr(rows.attrs.get("record"), "maps", ())


def with_record(columns: list[Any], about: str, files: list[str]) -> pandas.DataFrame:
    frame = as_frame(columns)
    frame.attrs.update(record=about, files=tuple(files))
    return frame


def files_of(rows: pandas.DataFrame) -> list[str]:
    """Those that were read or written to make these rows."""
    return list(rows.attrs.get("files", ()))


def start_run(
    inputs: Any, algorithms: Algorithms | None, options: dict[str, Any], draws: bool
) -> tuple[pandas.DataFrame, str]:
    """Returns the rows, and a picture if one is wanted."""
    chosen: Any = options.pop("algo", algorithms)
    listed = list(inputs) if is_collection(inputs) else [DEMO if inputs is None else inputs]
    if not listed:
        raise _core.InputError("there is no input; name a map, a scenario, a folder of them, or a suite")
    for each in listed:
        if not isinstance(each, (str, bytes, os.PathLike, Map)):
            raise refusal("an input is the name of a file, or a Map such as Map.from_array(cells)", each)
    files = [as_text(each) for each in listed if not isinstance(each, Map)]
    maps = [each for each in listed if isinstance(each, Map)]
    snapshots = [each._map.as_it_stands() for each in maps]

    def work() -> tuple[list[Any], str, str, list[bytes]]:
        config = make_config(options)
        if chosen is not None:
            config.set_algorithms(list(map(adapt, chosen if is_collection(chosen) else [chosen])))
        return _core.run(config, files, snapshots, os.fsencode(_core.__file__), draws)

    (columns, about, picture, outputs), files_read = noting_inputs(
        work, [file for each in maps for file in each._files]
    )
    record_text = RecordText(about)
    record_text.maps = snapshots
    return with_record(columns, record_text, files_read + list(map(os.fsdecode, outputs))), picture


def run(
    inputs: PathLike | Map | Iterable[PathLike | Map] | None = None,
    algorithms: Algorithms | None = None,
    **options: Any,
) -> pandas.DataFrame:
    """Time algorithms and check every answer, as `navbench run` does, and return the rows.

    An input is a Map, or the file of a map, a scenario, a folder of scenarios or a suite; with none, it runs the demo.
    An algorithm is a spec such as "tra:f=1", or an Algorithm. Options are the flags, such as radius=[0, 0.4], every=10,
    paths=True or out="rows.csv". A wrong answer raises nothing; its row has the status "wrong".
    """
    return start_run(inputs, algorithms, options, False)[0]


def replay(scenario: PathLike, query: int, algorithms: Algorithms, **options: Any) -> Picture:
    """Draw one query of a scenario, with the paths that a whole run finds for it."""
    rows, picture = start_run(scenario, algorithms, {**options, "query": query, "paths": True}, True)
    return Picture(picture, files_of(rows))


def read(file: PathLike) -> pandas.DataFrame:
    """Read a result file in CSV, JSON or JSON Lines."""
    (columns, about), files = noting_inputs(lambda: _core.read(as_text(file)))
    return with_record(columns, about, files)


def record(rows: pandas.DataFrame) -> dict[str, Any]:
    """What a result file says beside its rows: the options, the machine, and the cost of each index."""
    return dict(json.loads(rows.attrs.get("record", "{}")))


def summary(
    rows: pandas.DataFrame | PathLike, by: str = "all", baseline: str = "", *, frame_us: float | None = None
) -> pandas.DataFrame:
    """Compare the algorithms on the queries that all of them solved, as `navbench summary` does.

    `by` is all, set, map or bucket. Speed-ups are over the baseline; else over astar, or the first algorithm. With
    `frame_us`, a column says how many queries never took more than so many microseconds in a frame.
    """
    from .results import read_results

    return read_results(rows).within_frame(frame_us).summary(baseline, by)


def advice(rows: pandas.DataFrame | PathLike, *, frame_us: float | None = None) -> list[dict[str, Any]]:
    """What to use, as `navbench summary --advice --format json` prints it."""
    from .results import read_results

    return list(json.loads(read_results(rows).within_frame(frame_us).native.advice({})))
