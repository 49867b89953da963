"""Pictures, which a notebook shows by themselves."""
import os
from dataclasses import dataclass, field

from . import _core
from .options import PathLike


@dataclass(frozen=True)
class Picture:
    """A map, with any paths and indexes that were drawn on it."""

    svg: str = field(repr=False)

    def save(self, file: PathLike) -> None:
        """Write it as SVG, or as PNG or PDF where the name ends so."""
        _core.save_picture(os.fsencode(file), self.svg)

    def _repr_svg_(self) -> str:
        return self.svg
