"""Claim 11: HPA* against A*."""
from matplotlib.figure import Figure

from experiments.findings import PUBLISHED, TUNED, VERSIONS, Finding, Outcome, Version, markdown_table, only, twice
from experiments.lab import Lab
from experiments.speed import times_as_fast
from navbench.plots import charts
from navbench.results import with_speedup
from navbench.plots.style import add_legend, new_figure

SMOOTHED = {PUBLISHED: "hpa:smooth=rays", TUNED: "hpa"}


def hierarchical_astar(lab: Lab) -> Finding:
    rows = lab.run_on_paper_set("hpa").compared(0)

    def specs_of(version: Version) -> list[str]:
        return version.specs("astar", SMOOTHED[version], "hpa:smooth=none")

    def speedup_on_longest(spec: str, baseline: str) -> float:
        own = only(with_speedup(only(rows, baseline, spec), baseline), spec)
        longest = own[own.optimal_length >= own.optimal_length.quantile(0.9)]
        return float(longest.baseline_us.sum() / longest.time_us.sum())

    def draw(version: Version) -> Figure:
        astar, *variants = specs_of(version)
        figure, panels = new_figure(2)
        charts.speedup(panels[0], only(rows, astar, *variants), astar)
        charts.excess(panels[1], only(rows, *variants))
        add_legend(panels[-1])
        return figure

    def test(version: Version) -> Outcome:
        astar, smoothed, unsmoothed = specs_of(version)
        summary = lab.summary("hpa", astar)
        best, excess = speedup_on_longest(smoothed, astar), summary[smoothed]["mean_excess_percent"]
        return Outcome(
            [best >= 5, excess <= 1],
            rf"HPA\* is {times_as_fast(summary[smoothed])}, and {best:.1f} times on the longest tenth of the paths. "
            f"The mean excess is {excess:.2f}%, and {summary[unsmoothed]['mean_excess_percent']:.2f}% unsmoothed.",
        )

    def table(version: Version) -> str:
        astar, *variants = specs_of(version)
        summary = lab.summary("hpa", astar)
        return markdown_table(
            [version.title, "Speed-up", "On the longest tenth", "Mean excess", "95th percentile", "Worst"],
            (
                [
                    f"`{spec}`",
                    f"{summary[spec]['speedup']:.2f}",
                    f"{speedup_on_longest(spec, astar):.2f}",
                    *(f"{summary[spec][f'{key}_excess_percent']:.2f}%" for key in ("mean", "p95", "max")),
                ]
                for spec in variants
            ),
        )

    return Finding(
        r"HPA\* is up to 10 times faster than a tuned A\*, with paths within 1% of optimal",
        "Second-hand: the abstract of Botea, Müller and Schaeffer (2004)",
        twice(test),
        "Up to 10 is taken to mean at least 5 on the longest tenth of the paths, for the whole smoothed path, and the "
        "1% to be a mean. As published, both sides use a binary heap, and paths are smoothed by rays. As tuned, the "
        "queues and the smoothing vary too. Both have two levels of clusters, the smaller of 10x10 cells.",
        lab.keep_both(draw, "hpa", r"Speed-up and excess length of HPA\*"),
        "\n".join(map(table, VERSIONS)),
    )
