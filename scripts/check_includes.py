#!/usr/bin/env python3
"""Check that each folder of src/ includes only what src/CMakeLists.txt lets it link.

usage: check_includes.py [SOURCE_FOLDER]
"""
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The folder outside which a library's headers may not appear.
LIBRARY_HOMES = {"CGAL": "core/navmesh/cgal", "CLI": "front/cli", "pybind11": "front/python"}


def read_folders(source: Path) -> dict[str, set[str]]:
    """Each folder, with all the folders that it reaches through its links."""
    reach: dict[str, set[str]] = {}
    for declaration in re.findall(r"^navbench_folder\((.*?)\)", (source / "CMakeLists.txt").read_text(), re.M | re.S):
        folder = declaration.split()[0]
        listed = re.search(r"\bLINKS((?:\s+[a-z_/]+\b)*)", declaration)
        links = listed[1].split() if listed else []
        if later := [link for link in links if link not in reach]:
            sys.exit(f"{source / 'CMakeLists.txt'}: {folder} links {later[0]}, which is not above it in the list")
        reach[folder] = {folder}.union(*(reach[link] for link in links))
    return reach


def folder_of(file: Path, folders: dict[str, set[str]]) -> str | None:
    return next((parent.as_posix() for parent in file.parents if parent.as_posix() in folders), None)


def find_faults(source: Path) -> Iterator[str]:
    folders = read_folders(source)
    for file in sorted(source.rglob("*.[ch]pp")):
        own = folder_of(file.relative_to(source), folders)
        if own is None:
            yield f"{file}:1: this is in no folder that CMakeLists.txt declares"
            continue
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if not (include := re.match(r'\s*#\s*include\s*["<](.+?)[">]', line)):
                continue
            name = include[1]
            if (file.parent / name).is_file():
                name = os.path.relpath(file.parent / name, source)
            other = folder_of(Path(os.path.normpath(name)), folders)
            if other is not None and other not in folders[own]:
                yield f"{file}:{number}: {own} does not link {other}, so it may not include {name}"
            if LIBRARY_HOMES.get(name.split("/")[0], own) != own:
                yield f"{file}:{number}: only {LIBRARY_HOMES[name.split('/')[0]]} may include {name}"


if __name__ == "__main__":
    faults = list(find_faults(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "src"))
    sys.exit("\n".join(faults) or None)
