"""Turns keywords into the texts that the command line would get."""
import os
import reprlib
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _core

PathLike = Union[str, "os.PathLike[str]"]


def refusal(wanted: str, value: Any) -> _core.InputError:
    """It never prints a whole array, as the native code's own complaint about an argument would."""
    shown = f"an array of the shape {value.shape}" if hasattr(value, "shape") and value.shape else reprlib.repr(value)
    return _core.InputError(f"{wanted}, not {textwrap.shorten(shown, 80, placeholder='...')}")


def is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes)) and getattr(value, "ndim", 1) > 0


def as_text(value: Any) -> bytes:
    if isinstance(value, (bool, np.bool_)):
        return b"true" if value else b"false"
    if is_collection(value):
        raise refusal("expected a number, a text or the name of a file", value)
    return os.fsencode(value if isinstance(value, (bytes, os.PathLike)) else str(value))


def as_integer(name: str, value: Any) -> int:
    if not isinstance(value, (int, np.integer)) or abs(int(value)) >= 2**31:
        raise refusal(f"{name} takes an integer", value)
    return int(value)


def as_points(name: str, value: Any) -> NDArray[np.float64]:
    try:
        return np.array(value, dtype=np.float64)
    except (TypeError, ValueError):
        raise refusal(f"{name} takes rows of two numbers, x and y", value) from None


def as_texts(value: Any) -> list[bytes]:
    if isinstance(value, Mapping):
        return [as_text(key) + b"=" + as_text(item) for key, item in value.items()]
    if is_collection(value):
        return [as_text(item) for item in value]
    return [as_text(value)]


def make_config(options: Mapping[str, Any]) -> _core.Config:
    config = _core.Config()
    for keyword, value in options.items():
        if value is None:
            continue
        if not (texts := as_texts(value)):
            raise _core.InputError(f"{keyword} is empty; fill it, or leave it out")
        config.set(keyword, texts)
    return config
