"""The two ways in which a claim is tested, and what a test reports."""
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from navbench.specs import name_of

GAMES = {"bgmaps": "Baldur's Gate", "wc3maps": "Warcraft III"}

THESIS = "The thesis"
THESIS_AFTER_PAPER = "Second-hand: the thesis, after Demyen and Buro"


@dataclass(frozen=True)
class Version:
    """One way to set up all the algorithms of an experiment."""

    title: str
    file_suffix: str
    grid_options: str
    mesh_options: str

    def spec(self, tuned: str) -> str:
        return tuned + (self.mesh_options if name_of(tuned) in ("ta", "tra") else self.grid_options)

    def specs(self, *tuned: str) -> list[str]:
        return [self.spec(spec) for spec in tuned]


PUBLISHED = Version("As published", "-published", ":queue=heap", ":bounds=paper")
TUNED = Version("As tuned here", "", "", "")
VERSIONS = [PUBLISHED, TUNED]


@dataclass
class Outcome:
    """The claim holds where all its parts do."""

    parts: list[bool]
    result: str

    @property
    def verdict(self) -> str:
        return "Holds" if all(self.parts) else "Holds in part" if any(self.parts) else "Does not hold"


@dataclass
class Finding:
    """All in Markdown."""

    claim: str
    source: str
    outcomes: dict[Version, Outcome]
    rule: str  # by which a verdict follows from the numbers
    figures: dict[str, str]  # file and caption
    details: str


def twice(test: Callable[[Version], Outcome]) -> dict[Version, Outcome]:
    return {version: test(version) for version in VERSIONS}


def markdown_table(titles: list[str], rows: Iterable[list[str]], text_columns: int = 1) -> str:
    lines = [titles, ["---"] * text_columns + ["--:"] * (len(titles) - text_columns), *rows]
    return "".join("| " + " | ".join(line) + " |\n" for line in lines)


def markdown_figures(figures: dict[str, str]) -> str:
    return "".join(f"![{caption}]({file})\n\n" for file, caption in figures.items())


def as_code(name: str) -> str:
    """A name that the user chose stays text, even in a table."""
    return "`" + " ".join(name.replace("`", "'").replace("|", r"\|").split()) + "`"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def only(rows: pd.DataFrame, *algorithms: str) -> pd.DataFrame:
    return rows[rows.algorithm.isin(algorithms)]
