"""Specs, such as tra:f=2, their parameters, and the names that stand for them."""
import re
from collections.abc import Mapping

from . import _core

DEFAULTS = {name: dict(parameters) for name, _, parameters in _core.algorithms()}
BUILT_IN = {name for name, is_built_in, _ in _core.algorithms() if is_built_in}


def name_of(spec: str) -> str:
    return spec.split(":")[0]


def parameters_of(spec: str) -> dict[str, str]:
    name, *settings = spec.split(":")
    return {**DEFAULTS.get(name, {}), **dict(setting.partition("=")[::2] for setting in settings)}


def without_parameter(spec: str, key: str) -> str:
    name, *settings = spec.split(":")
    return ":".join([name, *(setting for setting in settings if not setting.startswith(f"{key}="))])


def is_built_in(spec: str) -> bool:
    """Whether navbench runs it without any other code. A result file must never choose a program to run."""
    return bool(re.fullmatch(r"[\w+:=.-]+", spec)) and name_of(spec) in BUILT_IN


def parse_names(texts: list[str], specs: list[str]) -> dict[str, str]:
    """Each is SPEC=NAME. Both may hold further equals signs, so the spec is the longest that fits."""
    names = {}
    for text in texts:
        spec = max((spec for spec in specs if text.startswith(spec + "=")), key=len, default="")
        if not spec or text == spec + "=":
            raise _core.InputError(f"--name takes SPEC=NAME, not '{text}'; the specs are {', '.join(specs)}")
        names[spec] = text[len(spec) + 1 :]
    return names


def checked_names(names: Mapping[str, str] | None, specs: list[str]) -> dict[str, str]:
    for spec in set(names or ()) - set(specs):
        raise _core.InputError(f"the algorithm '{spec}' has no rows to name; choose from {', '.join(specs)}")
    return dict(names or {})
