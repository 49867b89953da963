"""Finds the maps of a result again, and reads them as its run did."""
import contextlib
import hashlib
import logging
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from . import _core
from .options import make_config
from .results import Part
from .routes import MAP_OPTIONS, Map


@contextlib.contextmanager
def without_notices() -> Iterator[None]:
    """The run has said them already."""
    logger = logging.getLogger("navbench")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled


class Sources:
    def __init__(self, part: Part, map_dir: Path | None = None) -> None:
        self.meta = part.meta
        self.maps_in_memory = part.maps
        self.map_dir = map_dir
        self.options = {
            key: value for key, value in self.meta.get("options", {}).items() if key in MAP_OPTIONS and value
        }

    def locate(self, key: str, value: str) -> Path:
        """An input of the run, which is known by its hash."""
        for entry in (entry for entry in self.meta.get("inputs", []) if entry[key] == value):
            path = Path(entry["path"])
            elsewhere = (file for file in self.map_dir.rglob("*") if file.name == path.name) if self.map_dir else ()
            for file in chain([Path(self.meta["directory"]) / path, path], elsewhere):
                if file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == entry["sha256"]:
                    return file.absolute()
        raise _core.InputError(f"{Path(value).name} has moved or changed; give --map-dir")

    def scenario_of(self, row: Any) -> dict[str, Any]:
        for entry in self.meta.get("scenarios", []):
            if (entry["set"], entry["scenario"]) == (row.set, row.scenario):
                return dict(entry)
        raise _core.InputError("the result does not say where its map is")

    def identity(self, row: Any) -> tuple[object, ...]:
        """Rows with the same one have the same map."""
        return row.part, row.set, row.scenario, row.map, row.query if self.scenario_of(row)["changing"] else None

    def load(self, row: Any) -> Map:
        """The row's map, as it stood at its query."""
        scenario = self.scenario_of(row)
        is_workload = bool(self.meta.get("options", {}).get("edit_every"))
        if self.maps_in_memory and is_workload:
            raise _core.InputError("a map in memory is not drawn with the edits of edit_every; save it as a file")
        if self.maps_in_memory:
            position: int = scenario["position"]
            return Map._of(lambda: self.maps_in_memory[position])
        source = next((entry for entry in scenario["maps"] if entry["name"] == row.map), None)
        if source is None:
            raise _core.InputError("the result does not say where its map is")
        file = self.locate("path", source["path"])
        if is_workload:
            drawn = {key: self.meta["options"][key] for key in ("edit_every", "queries", "seed", "radii", "query_file")}
            drawn["query_file"] = drawn["query_file"] and self.locate("path", drawn["query_file"])
            workload = make_config({**self.options, **drawn})
            return Map._of(lambda: _core.Map.at_query(workload, os.fsencode(file), int(row.query)))
        if scenario["changing"]:
            events = os.fsencode(self.locate("name", f"{row.set}/{row.scenario}"))
            config = make_config({**self.options, "map": file, "crs": None})
            return Map._of(lambda: _core.Map.at_query(config, events, int(row.query)))
        options = dict(self.options)
        if options.get("links", "none") != "none":
            options["links"] = self.locate("path", options["links"])
        width, _, height = (source["size"] or "").partition("x")
        return Map(file, size=(int(width), int(height)) if height else None, **options)
