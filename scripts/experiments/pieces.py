"""Claim 9, as its authors meant it: PRA* lets a unit start at once, and spreads the rest of the work over its walk."""
import pandas as pd

from experiments.findings import PUBLISHED, VERSIONS, Finding, Section, Version, markdown_table
from experiments.intervals import Estimate, by_query, mean, ratio_of_totals
from experiments.lab import Lab

KS = [2, 4, 16, 64]
SPECS = ["astar", "pra", *(f"pra:k={k}" for k in KS)]
# The buckets of paths that are at least 256 long. A short path leaves little to put off.
LONG_PATHS = "64-1000"


def first_moves(lab: Lab) -> Section:
    specs = [spec for version in VERSIONS for spec in version.specs(*SPECS)]
    options = ["-a", ",".join(specs), "--terrain", "hog", "--buckets", LONG_PATHS, "--every", 64 if lab.quick else 16]
    rows = lab.run("pieces", *sorted(lab.paper_set.rglob("*.scen"))[:: 8 if lab.quick else 4], *options).compared(0)
    first, longest, whole, excess = (
        by_query(rows, column) for column in ("first_move_ns", "max_call_ns", "time_ns", "excess")
    )

    def sooner(version: Version, spec: str) -> Estimate:
        return ratio_of_totals(whole[version.spec("astar")], first[version.spec(spec)])

    def share(times: pd.DataFrame, spec: str) -> str:
        return ratio_of_totals(times[PUBLISHED.spec(spec)], whole[PUBLISHED.spec("astar")]).text()

    table = markdown_table(
        ["Spec", "First move, times as soon", "The same, today", "Longest call", "Whole walk", "Mean excess, %"],
        (
            [
                f"`{spec}`",
                *(sooner(version, spec).text() for version in VERSIONS),
                share(longest, spec),
                share(whole, spec),
                mean(excess[PUBLISHED.spec(spec)]).text(".2f"),
            ]
            for spec in SPECS[1:]
        ),
    )
    text = (
        "PRA\\* refines only the first k edges of each path, so that a unit can start before the rest is known. These "
        f"are {len(whole):,} paths that are at least 256 long, on a sample of the paper set's maps. The first move is "
        "set against the whole search of A\\*. The longest call and the whole walk are shares of that search's time, "
        f"with a binary heap on both sides.\n\n{table}"
    )
    finding = Finding(
        9,
        r"PRA\* lets a unit start long before A\* has finished",
        "Sturtevant and Buro, not read",
        "times as soon, with k = 16",
        "no figure",
        [sooner(version, "pra:k=16").text() for version in VERSIONS],
        f"Sooner: {sooner(PUBLISHED, 'pra:k=16').is_above(1)}",
    )
    return Section(r"PRA\* in pieces", text, [finding])
