"""Claims 5, 6, 9 and 10: what the parameters of a search buy."""
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from experiments.findings import (
    GAMES,
    PUBLISHED,
    THESIS,
    THESIS_AFTER_PAPER,
    TUNED,
    VERSIONS,
    Finding,
    Outcome,
    Version,
    as_code,
    listed,
    markdown_table,
    only,
    twice,
)
from experiments.lab import Lab
from experiments.speed import every_pairing, times_as_fast
from navbench.plots import charts
from navbench.results import with_speedup
from navbench.plots.style import add_legend, log_scale, look, new_figure

NODE_CAP = 100_000  # as in the suite
WITHOUT_PRUNING = Version("With a funnel but no pruning", "", "", ":prune=false")


@dataclass
class Deferral:
    """Mean times to the first path or the cap, and the searches that reached the cap."""

    with_us: float
    without_us: float
    capped_with: int
    capped_without: int
    queries: int

    @staticmethod
    def of(rows: pd.DataFrame, version: Version) -> "Deferral":
        with_, without = (only(rows, version.spec(f"ta:f=1:nodes={NODE_CAP}:defer={on}")) for on in ("true", "false"))
        capped = [int((own.status == "limit").sum()) for own in (with_, without)]
        return Deferral(with_.time_us.mean(), without.time_us.mean(), capped[0], capped[1], len(without))

    @property
    def gain(self) -> float:
        return self.without_us / self.with_us


def deferral(lab: Lab) -> Finding:
    real = lab.run_on_paper_set("deferral").rows
    densities = [0.05, 0.1, 0.2, 0.3, 0.4]
    scenarios = [
        lab.generate(
            f"trees-{density}.map",
            ["--kind", "forest", "--size", "512x512", "--trees", density],
            ["--per-bucket", 1 if lab.quick else 3],
        )
        for density in densities
    ]
    every = 4 if lab.quick else 1
    rows = lab.run("forests", lab.suite("deferral"), *scenarios, "--terrain", "standard", "--every", every).rows
    forests = [rows[rows.scenario == scenario.name] for scenario in scenarios]
    cases = {GAMES.get(game, game): own for game, own in real.groupby("set")}
    cases |= {f"Generated forest, {density:.0%} trees": own for density, own in zip(densities, forests)}
    versions = [PUBLISHED, WITHOUT_PRUNING, TUNED]

    figure, panels = new_figure(len(versions))
    specs = ["ta:defer=true", "ta:defer=false"]
    percents = [100 * density for density in densities]
    for axes, version in zip(panels, versions):
        by_density = [Deferral.of(own, version) for own in forests]
        axes.plot(percents, [own.with_us for own in by_density], **look(specs[0], specs))
        axes.plot(percents, [own.without_us for own in by_density], **look(specs[1], specs))
        axes.set(
            title=version.title, xlabel="ground under trees (%)", ylabel="mean time to the first path or the cap (µs)"
        )
    charts.share_y(panels)
    add_legend(panels[-1])

    def test(version: Version) -> Outcome:
        on_real = Deferral.of(real, version)
        gains = [Deferral.of(own, version).gain for own in forests]
        return Outcome(
            [on_real.gain >= 2, max(gains) >= 2],
            rf"Without the rule, the first path of TA\* takes {on_real.gain:.1f} times as long on the real maps, and "
            f"{min(gains):.1f} to {max(gains):.1f} times as long in generated forests. On the real maps, "
            f"{on_real.capped_without:,} of {on_real.queries:,} searches reached the cap without the rule, and "
            f"{on_real.capped_with:,} with it.",
        )

    def table(version: Version) -> str:
        totals = {name: Deferral.of(own, version) for name, own in cases.items()}
        return markdown_table(
            [version.title, "Queries", "µs with the rule", "µs without", "Capped with", "Capped without"],
            (
                [
                    name,
                    f"{own.queries:,}",
                    f"{own.with_us:,.1f}",
                    f"{own.without_us:,.1f}",
                    f"{own.capped_with:,}",
                    f"{own.capped_without:,}",
                ]
                for name, own in totals.items()
            ),
        )

    return Finding(
        "Among many small obstacles, expanding no triangle twice makes the first path much faster",
        THESIS_AFTER_PAPER,
        twice(test),
        f"Much faster is taken to mean twice as fast. A search stops at {NODE_CAP:,} nodes and counts with its time so "
        "far, so a ratio is too low wherever searches without the rule were capped. In the tuned search, turning the "
        "rule off also lets pruning start before the first path. The second table therefore turns pruning off on both "
        f"sides, and there the ratio on the real maps is {Deferral.of(real, WITHOUT_PRUNING).gain:.1f}.",
        lab.keep(figure, "deferral", "Time to the first path against tree density"),
        "\n".join(map(table, versions)),
    )


def heuristics(lab: Lab) -> Finding:
    lab.run_on_paper_set("heuristics")
    inexact = ["astar:h=manhattan", "astar:w=1.2", "astar:w=1.5", "astar:w=3"]
    variants = ["astar", "dijkstra", "astar:h=euclidean", "astar:h=chebyshev", *inexact]
    sides = [64, 128, 256, 512, 1024]
    scenarios = [
        lab.generate(
            f"dungeon-{side}.map",
            ["--size", f"{side}x{side}"],
            ["--per-bucket", 1, "--buckets", 10_000],
        )
        for side in sides
    ]
    by_side = ["dijkstra", "astar", "tra"]
    specs = [spec for version in VERSIONS for spec in version.specs(*by_side)]
    rows = lab.run("sizes", *scenarios, "-a", ",".join(specs), "--every", 16 if lab.quick else 4).compared(0)
    means = rows.groupby(["algorithm", "scenario"])[["time_us", "expanded", "memory_bytes"]].mean()
    by_size = {spec: means.loc[spec].loc[[scenario.name for scenario in scenarios]] for spec in specs}

    def draw(version: Version) -> Figure:
        figure, panels = new_figure(3)
        labels = ["time (µs)", "nodes expanded", "memory of a query (bytes)"]
        for axes, column, label in zip(panels, means.columns, labels):
            for spec in version.specs(*by_side):
                axes.plot(sides, by_size[spec][column].to_numpy(), **look(spec, [spec]))
            axes.set(xlabel="side of a generated dungeon (cells)", ylabel=f"mean {label}")
            log_scale(axes, "x")
            log_scale(axes, "y")
        add_legend(panels[-1])
        return figure

    def test(version: Version) -> Outcome:
        summary = lab.summary("heuristics", version.spec("astar"))
        astar, dijkstra = summary[version.spec("astar")], summary[version.spec("dijkstra")]
        memory = by_size[version.spec("astar")].memory_bytes
        growth = memory.iloc[-1] / memory.iloc[0]
        area = (sides[-1] / sides[0]) ** 2
        fastest = max((summary[spec] for spec in version.specs(*inexact)), key=lambda row: float(row["speedup"]))
        return Outcome(
            [
                dijkstra["speedup_high"] < 1,
                growth >= area / 4,
                fastest["speedup_low"] > 1 and fastest["max_excess_percent"] > 0,
            ],
            rf"Dijkstra's algorithm takes {1 / dijkstra['speedup']:.1f} times as long as A\*. The memory of A\* grows "
            f"{growth:.0f}-fold on {area:.0f} times the area. The fastest inexact variant, `{fastest['algorithm']}`, "
            f"expands {fastest['mean_expanded'] / astar['mean_expanded']:.0%} of the nodes in "
            f"{1 / fastest['speedup']:.0%} of the time, and its paths are "
            f"{fastest['mean_excess_percent']:.1f}% longer.",
        )

    def table(version: Version) -> str:
        summary = lab.summary("heuristics", version.spec("astar"))
        return markdown_table(
            [version.title, "Mean µs", "Speed-up", "Expanded", "Mean excess", "Worst"],
            (
                [
                    f"`{row['algorithm']}`",
                    f"{row['mean_us']:,.0f}",
                    f"{row['speedup']:.2f}",
                    f"{row['mean_expanded']:,.0f}",
                    f"{row['mean_excess_percent']:.2f}%",
                    f"{row['max_excess_percent']:.1f}%",
                ]
                for row in (summary[spec] for spec in version.specs(*variants))
            ),
        )

    tuned = lab.summary("heuristics")
    control = tuned["astar:w=1.0000001"]
    return Finding(
        r"Dijkstra is slower than A\*, memory is A\*'s weakness, and another heuristic can be faster but inexact",
        THESIS,
        twice(test),
        "Memory is taken to be a weakness if it grows by at least a quarter of the factor by which the area grows. "
        "As published, every variant uses the same binary heap, so only the heuristic varies. As tuned, each uses the "
        f"queue that suits it, so the queue varies too. To show by how much, `{control['algorithm']}` uses the queue "
        f"for weights with almost no weight. It expands "
        f"{control['mean_expanded'] / tuned['astar']['mean_expanded']:.0%} "
        f"of the nodes of `astar` in {1 / control['speedup']:.0%} of the time. The tables are for the paper set.",
        lab.keep_both(draw, "map-size", "Time, expansions and memory by map size"),
        "\n".join(map(table, VERSIONS)),
    )


def pra_on_other_maps(lab: Lab) -> tuple[str, str]:
    """A sentence on how far the 3% reaches, and a table of the 95th percentile by family of maps."""
    specs = [version.spec("pra") for version in VERSIONS]
    families = {GAMES.get(game, game): own for game, own in lab.paper_rows.groupby("set")}

    def p95(rows: pd.DataFrame, spec: str = specs[0]) -> float:
        return float(only(rows, spec).excess.quantile(0.95))

    if lab.other_set is None:
        sentence = (
            "The excess was measured on these two games only, and says nothing about other maps. No other families "
            "were given with `--other`."
        )
        totals = {"Both games": lab.paper_rows}
    else:
        rows = lab.run_suite("other", lab.other_set).compared(0)
        if p95(lab.paper_rows) <= 3 < p95(rows):
            sentence = "The 3% holds only on these two games taken together, and not on maps in general. "
        else:
            sentence = "The figure of 3% was also tested on other maps. "
        sentence += f"Over all the other families, the 95th percentile as published is {p95(rows):.1f}%."
        families |= {as_code(family): own for family, own in rows.groupby("set")}
        totals = {"Both games": lab.paper_rows, "All the other families": rows}
    if above := [family for family, own in families.items() if p95(own) > 3]:
        sentence += f" Taken separately, the 95th percentile is above 3% on {listed(above)}."
    return sentence, markdown_table(
        ["95th percentile of excess", "Queries", *(f"`{spec}`" for spec in specs)],
        (
            [family, f"{len(only(own, specs[0])):,}", *(f"{p95(own, spec):.2f}%" for spec in specs)]
            for family, own in (families | totals).items()
        ),
    )


def partial_refinement(lab: Lab) -> Finding:
    variants = ["pra", "pra:k=4", "pra:k=16", "pra:k=64"]

    def draw(version: Version) -> Figure:
        figure, panels = new_figure(2)
        charts.speedup(panels[0], only(lab.paper_rows, *version.specs("astar", *variants)), version.spec("astar"))
        charts.excess(panels[1], only(lab.paper_rows, *version.specs(*variants)))
        add_legend(panels[-1])
        return figure

    def test(version: Version) -> Outcome:
        summary = lab.summary("paper", version.spec("astar"))
        astar, pra = summary[version.spec("astar")], summary[version.spec("pra")]
        return Outcome(
            [pra["speedup"] >= 5, pra["p95_excess_percent"] <= 3],
            rf"PRA\* is {times_as_fast(pra)}, and A\* expands {astar['mean_expanded'] / pra['mean_expanded']:.1f} "
            f"times as many nodes. Over both games, 95% of the paths are within {pra['p95_excess_percent']:.1f}%.",
        )

    def table(version: Version) -> str:
        baseline = version.spec("astar")
        summary = lab.summary("paper", baseline)
        paired = with_speedup(only(lab.paper_rows, baseline, *version.specs(*variants)), baseline).groupby("algorithm")
        first_piece = paired.baseline_us.sum() * 1e3 / paired.first_time_ns.sum(min_count=1)
        return markdown_table(
            [version.title, "Speed-up", "To the first piece", "Mean excess", "95th percentile"],
            (
                [
                    f"`{spec}`",
                    f"{summary[spec]['speedup']:.2f}",
                    "" if pd.isna(first_piece[spec]) else f"{first_piece[spec]:.1f}",
                    f"{summary[spec]['mean_excess_percent']:.2f}%",
                    f"{summary[spec]['p95_excess_percent']:.2f}%",
                ]
                for spec in version.specs(*variants)
            ),
        )

    reach, by_family = pra_on_other_maps(lab)
    return Finding(
        r"PRA\* is about 10 times faster than A\*, with 95% of paths within 3% of optimal",
        r"Second-hand: an account of the PRA\* paper",
        twice(test),
        "About 10 is taken to mean at least 5, for the whole path. As published, both sides use a binary heap. As "
        f"tuned, each uses the queues that suit it, so the queue varies too.\n\n{reach}",
        lab.keep_both(draw, "pra", r"Speed-up and excess length of PRA\*"),
        "\n".join([by_family, every_pairing(lab, "pra", "astar"), *map(table, VERSIONS)]),
    )


def anytime_quality(lab: Lab) -> Finding:
    rows = lab.run_on_paper_set("anytime").compared(0)
    claimed = "ta:clock=time:f=10"
    summary = lab.summary("anytime", claimed)
    variants = [f"{name}:clock=time:f={f}" for name in ("ta", "tra") for f in (1, 2, 4, 10)]

    def draw(version: Version) -> Figure:
        figure, (axes,) = new_figure()
        charts.anytime(axes, only(rows, *version.specs(*variants)))
        add_legend(axes)
        return figure

    def test(version: Version) -> Outcome:
        row = summary[version.spec(claimed)]
        return Outcome(
            [row["p75_excess_percent"] <= 4, row["p95_excess_percent"] <= 6],
            f"75% of the paths are within {row['p75_excess_percent']:.2f}%, and 95% are within "
            f"{row['p95_excess_percent']:.2f}%.",
        )

    return Finding(
        r"TA\* at F = 10 has 75% of paths within 4% of optimal, and 95% within 6%",
        r"Second-hand: an account of the TRA\* paper",
        twice(test),
        "F is measured in time, as in the paper, so these figures vary a little from run to run. The tuned search "
        "differs from the published one both in its funnel and in its pruning. The rows with `prune=false` have the "
        "funnel alone.",
        lab.keep_both(draw, "anytime", "Excess length against time as F rises"),
        markdown_table(
            ["Algorithm", "Mean µs", "Excess at 75%", "At 95%", "Worst", "Proven"],
            (
                [
                    f"`{name}`",
                    f"{row['mean_us']:.1f}",
                    *(f"{row[f'{key}_excess_percent']:.2f}%" for key in ("p75", "p95", "max")),
                    f"{row['proven_percent']:.1f}%",
                ]
                for name, row in summary.items()
            ),
        ),
    )
