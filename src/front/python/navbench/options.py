"""Turns keywords into the texts that the command line would get."""
import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

import numpy as np

from . import _core

PathLike = Union[str, "os.PathLike[str]"]


def as_text(value: Any) -> bytes:
    if isinstance(value, (bool, np.bool_)):
        return b"true" if value else b"false"
    return os.fsencode(value if isinstance(value, (bytes, os.PathLike)) else str(value))


def as_texts(value: Any) -> list[bytes]:
    if isinstance(value, Mapping):
        return [as_text(key) + b"=" + as_text(item) for key, item in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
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
