"""Pictures, which a notebook shows by themselves."""
import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import _core
from .options import PathLike
from .outputs import check_output, write_output


@dataclass(frozen=True)
class Picture:
    """A map, with any paths and indexes that were drawn on it."""

    svg: str = field(repr=False)
    _inputs: Sequence[str] = field(default=(), repr=False, compare=False)

    def save(self, file: PathLike) -> None:
        """Write it as SVG, or as PNG or PDF where the name ends so. It never replaces a file that it was made from."""
        check_output(file, self._inputs)
        write_output(file, _core.picture_bytes(os.fsencode(file), self.svg), self._inputs)

    def _repr_svg_(self) -> str:
        return self.svg
