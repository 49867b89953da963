"""Writes files, through the guard that keeps every input from being overwritten."""
import os
from collections.abc import Callable, Iterable
from typing import TypeVar

from . import _core
from .options import PathLike

Result = TypeVar("Result")


def noting_inputs(work: Callable[[], Result], earlier: Iterable[PathLike] = ()) -> tuple[Result, list[str]]:
    """Returns the work's result, and the files that the native code read for it or had read earlier."""
    result, files = _core.noting_inputs(work, list(map(os.fsencode, earlier)))
    return result, list(map(os.fsdecode, files))


def check_output(file: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raises InputError where the file is one of the inputs, by any name."""
    _core.check_output(os.fsencode(file), list(map(os.fsencode, inputs)))


def write_output(file: PathLike, content: bytes, inputs: Iterable[PathLike]) -> None:
    """Likewise, and it makes the file's folder."""
    _core.write_output(os.fsencode(file), content, list(map(os.fsencode, inputs)))
