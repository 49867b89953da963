"""Finds and runs the program navbench."""
from __future__ import annotations

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from .. import _core
from ..runs import read

if TYPE_CHECKING:
    import pandas


def find_navbench() -> Path:
    """$NAVBENCH, or else the one that was built or installed with this package, or the one on the path."""
    package = Path(_core.__file__).parent
    places = [
        package / "../../navbench",
        package / "../../../../bin/navbench",
        Path(sysconfig.get_path("scripts"), "navbench"),
        Path(shutil.which("navbench") or ""),
    ]
    for place in [Path(os.environ["NAVBENCH"])] if "NAVBENCH" in os.environ else places:
        if place.is_file():
            return place.resolve()
    raise _core.InputError("cannot find navbench; build it with scripts/run.sh, or set NAVBENCH to its path")


def navbench(*arguments: object, program: Path | None = None) -> str:
    """Its standard output. Raises InputError where it fails, or finds a wrong answer."""
    command = [str(program or find_navbench()), *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if run.returncode != 0:
        raise _core.InputError(run.stderr.strip() or f"navbench {arguments[0]} ended with code {run.returncode}")
    return run.stdout


def rows_of_program(program: Path, *arguments: object) -> pandas.DataFrame:
    """Of `navbench run`, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        navbench("run", *arguments, "-o", Path(folder, "rows.csv"), program=program)
        return read(Path(folder, "rows.csv"))
