"""Rows as a DataFrame, from and to the columns that the native code takes."""
from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .options import as_text

if TYPE_CHECKING:
    import pandas

NativeColumn = tuple[NDArray[np.float64], list[bytes] | None]


def as_values(kind: str, numbers: NDArray[np.float64], texts: list[bytes]) -> NDArray[Any]:
    if kind == "text":
        distinct = np.array([text.decode(errors="replace") or None for text in texts], dtype=object)
        return np.asarray(distinct[numbers.astype(int)])
    is_empty = np.isnan(numbers)
    if kind == "switch" and not is_empty.all():
        switches = np.asarray(numbers == 1)
        return np.where(is_empty, np.array(None), switches) if is_empty.any() else switches
    if kind == "number" and (numbers == np.floor(numbers)).all() and (np.abs(numbers) < 1e15).all():
        return numbers.astype(np.int64)
    return numbers


def as_frame(columns: list[tuple[str, str, NDArray[np.float64], list[bytes]]]) -> pandas.DataFrame:
    import pandas  # It takes longer to import than most searches take.

    return pandas.DataFrame({name: as_values(kind, numbers, texts) for name, kind, numbers, texts in columns})


def as_native(column: pandas.Series) -> NativeColumn:
    if column.dtype.kind in "iuf":
        return column.to_numpy(dtype=float, na_value=np.nan), None
    positions, values = column.factorize()
    return (positions + 1).astype(float), [b"", *map(as_text, values)]


def as_columns(rows: pandas.DataFrame) -> dict[str, NativeColumn]:
    """Without the paths, which are long, and which no summary reads."""
    return {str(name): as_native(rows[name]) for name in rows.columns if name != "path"}
