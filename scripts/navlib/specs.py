"""Specs, such as tra:f=2, and their parameters."""
import functools
import re

from navlib.program import navbench


@functools.cache
def defaults() -> dict[str, dict[str, str]]:
    """By algorithm, from what `navbench algorithms` lists."""
    entries = re.split(r"\n(?=\S)", navbench("algorithms"))
    return {entry.split()[0]: dict(re.findall(r"^ +:(\w+)=(\S*)", entry, re.MULTILINE)) for entry in entries}


def parameters_of(spec: str) -> dict[str, str]:
    name, *settings = spec.split(":")
    return {**defaults().get(name, {}), **dict(setting.partition("=")[::2] for setting in settings)}


def without_parameter(spec: str, key: str) -> str:
    name, *settings = spec.split(":")
    return ":".join([name, *(setting for setting in settings if not setting.startswith(f"{key}="))])


def is_built_in(spec: str) -> bool:
    """Whether navbench runs it without any other program, whose path would be a parameter with no default. A result
    file must never choose a program to run."""
    name = spec.split(":")[0]
    return bool(re.fullmatch(r"[\w+:=.-]+", spec)) and name in defaults() and all(defaults()[name].values())
