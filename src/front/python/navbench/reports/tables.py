"""HTML tables that report.js can sort."""
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from ..wording import exact


@dataclass
class Exact:
    """Numbers that are shown with all their digits, and sort one after the other: a radius, or a place."""

    numbers: Sequence[float]


@dataclass
class QueryButton:
    position: int
    text: str


def cell(value: object, is_count: bool) -> str:
    if isinstance(value, QueryButton):
        return f'<td><button data-query="{value.position}">{escape(value.text)}</button></td>'
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return '<td class="number" data-numbers="">–</td>'
    if isinstance(value, Exact):
        numbers = list(map(exact, value.numbers))
        return f'<td class="number" data-numbers="{" ".join(numbers)}">{", ".join(numbers)}</td>'
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        return f'<td class="number" data-numbers="{exact(value)}">{value:,.{0 if is_count else 2}f}</td>'
    return f"<td>{escape(str(value))}</td>"


def table(titles: Iterable[str], rows: list[list[object]]) -> str:
    def kind(column: int) -> str:
        return "" if any(isinstance(row[column], (str, QueryButton)) for row in rows) else ' class="number"'

    head = "".join(f"<th{kind(column)}>{escape(title)}</th>" for column, title in enumerate(titles))
    counts = [not any(isinstance(value, float) for value in column) for column in zip(*rows)]
    body = "".join(f"<tr>{''.join(map(cell, row, counts))}</tr>\n" for row in rows)
    return f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def bullets(texts: Iterable[str], attributes: str = "") -> str:
    items = "".join(f"<li>{escape(text)}</li>" for text in texts)
    return f"<ul{attributes}>{items}</ul>" if items else ""
