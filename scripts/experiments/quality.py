"""Claims 5, 6, 9 and 10: what the parameters of a search buy."""
import pandas as pd

from experiments.lab import GAMES, Finding, Lab, markdown_table, only, verdict
from navlib import charts
from navlib.results import Results, with_speedup
from navlib.style import add_legend, log_scale, look, new_figure


def sample_of(results: Results) -> str:
    return f"One query in {results.metas[0]['options']['every']} of the paper set was run."


def deferral(lab: Lab) -> Finding:
    def totals(rows: pd.DataFrame) -> tuple[float, float, float]:
        """Mean times with and without the rule, and the share of searches that reached the cap without it."""
        deferring = rows.algorithm.str.endswith("defer=true")
        return (
            rows[deferring].time_us.mean(),
            rows[~deferring].time_us.mean(),
            (rows[~deferring].status == "limit").mean(),
        )

    results = lab.run_on_paper_set("deferral")
    real = results.rows
    cases = {GAMES.get(game, game): totals(own) for game, own in real.groupby("set")}
    densities = [0.05, 0.1, 0.2, 0.3, 0.4]
    scenarios = [
        lab.generate(
            f"trees-{density}.map",
            ["--kind", "forest", "--size", "512x512", "--trees", density],
            ["--per-bucket", 1 if lab.quick else 10],
        )
        for density in densities
    ]
    forests = lab.run("forests", lab.suite("deferral"), *scenarios, "--terrain", "standard", "--every", 1).rows
    by_density = [totals(forests[forests.scenario == scenario.name]) for scenario in scenarios]
    cases |= {f"Generated forest, {density:.0%} trees": own for density, own in zip(densities, by_density)}

    figure, (axes,) = new_figure()
    specs = ["ta:defer=true", "ta:defer=false"]
    for column, spec in enumerate(specs):
        axes.plot([100 * density for density in densities], [own[column] for own in by_density], **look(spec, specs))
    axes.set(xlabel="ground under trees (%)", ylabel="mean time to the first path or the cap (µs)")
    log_scale(axes, "y")
    add_legend(axes)
    with_rule, without_rule, _ = totals(real)
    gains = [without / with_ for with_, without, _ in by_density]
    return Finding(
        "Among many small obstacles, expanding no triangle twice makes the first path much faster",
        verdict(without_rule >= 2 * with_rule, max(gains) >= 2),
        rf"TA\*'s first path comes {without_rule / with_rule:.1f} times sooner on the real maps, and "
        rf"{min(gains):.1f} to "
        f"{max(gains):.1f} times in generated forests.",
        "Much is taken to mean twice. navbench's own pruning is off. A search that reaches the suite's "
        "cap on nodes counts "
        f"with its time so far, so these ratios are lower bounds. {sample_of(results)}",
        lab.keep(figure, "deferral", "Time to the first path against tree density"),
        markdown_table(
            ["Maps", "µs with the rule", "µs without", "Capped without"],
            (
                [name, f"{with_:,.1f}", f"{without:,.1f}", f"{capped:.1%}"]
                for name, (with_, without, capped) in cases.items()
            ),
        ),
    )


def heuristics(lab: Lab) -> Finding:
    results = lab.run_on_paper_set("heuristics")
    summary = lab.summary("heuristics")
    sides = [64, 128, 256, 512, 1024]
    scenarios = [
        lab.generate(
            f"dungeon-{side}.map",
            ["--size", f"{side}x{side}"],
            ["--per-bucket", 1 if lab.quick else 4, "--buckets", 10_000],
        )
        for side in sides
    ]
    specs = ["dijkstra", "astar", "tra"]
    rows = lab.run("sizes", *scenarios, "-a", ",".join(specs)).compared(0)
    means = rows.groupby(["algorithm", "scenario"])[["time_us", "expanded", "memory_bytes"]].mean()
    by_size = {spec: means.loc[spec].loc[[scenario.name for scenario in scenarios]] for spec in specs}

    figure, panels = new_figure(3)
    for axes, column, label in zip(panels, means.columns, ["time (µs)", "nodes expanded", "memory of a query (bytes)"]):
        for spec in specs:
            axes.plot(sides, by_size[spec][column].to_numpy(), **look(spec, specs))
        axes.set(xlabel="side of a generated dungeon (cells)", ylabel=f"mean {label}")
        log_scale(axes, "x")
        log_scale(axes, "y")
    add_legend(panels[-1])
    growth = by_size["astar"].memory_bytes.iloc[-1] / by_size["astar"].memory_bytes.iloc[0]
    area = (sides[-1] / sides[0]) ** 2
    inexact = [row for row in summary.values() if row["mean_excess_percent"] > 1e-3]
    fastest = max(inexact, key=lambda row: float(row["speedup"]))
    return Finding(
        r"Dijkstra is slower than A\*, memory is A\*'s weakness, and another heuristic can be faster but inexact",
        verdict(summary["dijkstra"]["speedup_high"] < 1, growth >= area / 4, fastest["speedup_low"] > 1),
        rf"Dijkstra takes {1 / summary['dijkstra']['speedup']:.1f} times as long. A\*'s memory grows "
        rf"{growth:.0f}-fold on "
        f"{area:.0f} times the area. The fastest inexact variant, `{fastest['algorithm']}`, expands "
        f"{fastest['mean_expanded'] / summary['astar']['mean_expanded']:.0%} of the nodes in "
        f"{1 / fastest['speedup']:.0%} of the time, for paths {fastest['mean_excess_percent']:.1f}% longer.",
        "Memory is taken to be a weakness where it grows by at least a quarter of the map's factor. "
        "Other heuristics and "
        f"weights need a heap, which the octile distance does not. {sample_of(results)}",
        lab.keep(figure, "map-size", "Time, expansions and memory by map size"),
        markdown_table(
            ["On the paper set", "Speed-up", "Expanded", "Mean excess", "Worst"],
            (
                [
                    f"`{name}`",
                    f"{row['speedup']:.2f}",
                    f"{row['mean_expanded']:,.0f}",
                    f"{row['mean_excess_percent']:.2f}%",
                    f"{row['max_excess_percent']:.1f}%",
                ]
                for name, row in summary.items()
            ),
        ),
    )


def partial_refinement(lab: Lab) -> Finding:
    specs = [spec for spec in lab.paper_rows.algorithm.unique() if spec.startswith("pra")]
    rows = only(lab.paper_rows, "astar", *specs)
    summary = lab.summary("paper")
    pra = summary["pra"]
    figure, panels = new_figure(2)
    charts.speedup(panels[0], rows, "astar")
    charts.excess(panels[1], only(rows, *specs))
    add_legend(panels[-1])
    paired = with_speedup(rows, "astar").groupby("algorithm")
    first_piece = paired.baseline_us.sum() * 1e3 / paired.first_time_ns.sum(min_count=1)
    return Finding(
        r"PRA\* is about 10 times faster than A\*, with 95% of paths within 3% of optimal",
        verdict(pra["speedup"] >= 5, pra["p95_excess_percent"] <= 3),
        f"{pra['speedup']:.1f} times faster ({pra['speedup_low']:.1f} to {pra['speedup_high']:.1f}), with "
        f"{summary['astar']['mean_expanded'] / pra['mean_expanded']:.1f} times fewer expansions; 95% of paths within "
        f"{pra['p95_excess_percent']:.1f}%.",
        "About 10 is taken to mean at least 5, for the whole path.",
        lab.keep(figure, "pra", "Speed-up and excess length of PRA*"),
        markdown_table(
            ["Algorithm", "Speed-up", "To the first piece", "Mean excess", "95th percentile"],
            (
                [
                    f"`{spec}`",
                    f"{summary[spec]['speedup']:.2f}",
                    "" if pd.isna(first_piece[spec]) else f"{first_piece[spec]:.1f}",
                    f"{summary[spec]['mean_excess_percent']:.2f}%",
                    f"{summary[spec]['p95_excess_percent']:.2f}%",
                ]
                for spec in specs
            ),
        ),
    )


def anytime_quality(lab: Lab) -> Finding:
    rows = lab.run_on_paper_set("anytime").compared(0)
    summary = lab.summary("anytime", "ta:clock=time:f=10")
    claimed = summary["ta:clock=time:f=10"]
    figure, (axes,) = new_figure()
    charts.anytime(axes, rows)
    add_legend(axes)
    return Finding(
        r"TA\* at F = 10 has 75% of paths within 4% of optimal, and 95% within 6%",
        verdict(claimed["p75_excess_percent"] <= 4, claimed["p95_excess_percent"] <= 6),
        f"75% within {claimed['p75_excess_percent']:.2f}%, and 95% within {claimed['p95_excess_percent']:.2f}%.",
        "navbench's search carries the funnel along each channel, which bounds it more tightly than the paper's.",
        lab.keep(figure, "anytime", "Excess length against time, as F rises"),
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
