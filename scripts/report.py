#!/usr/bin/env python3
"""Make one self-contained HTML page of navbench's results: what to use, wrong answers and timing warnings, then tables,
figures, the slowest and the worst queries on their maps, and how the run was made."""
import argparse
import base64
import io
import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import navlib.plotting_python  # noqa: F401
from navlib.citing import bibtex, methods
from navlib.conclusions import Finding, conclude
from navlib.figures import KINDS, Figures
from navlib.program import SCRIPTS, Refusal, navbench, run_script
from navlib.query_viewer import QueryViewer, notable_queries
from navlib.results import Results, choose_baseline, read_results
from navlib.theme import Theme, distinct_looks, parse_names, use_font

CAPTIONS = {
    "time": "Time by path length. Lines are medians; bands span the 25th to 75th and the 5th to 95th percentile.",
    "speedup": "Speed-up by path length, query by query and without updates, with the same percentiles.",
    "expansions": "Expansions by path length. A node is a different thing in each algorithm.",
    "excess": "The share of paths that are within a given excess.",
    "anytime": "How the paths of the anytime searches improve with time.",
    "memory": "Time against mean memory. The memory of a query is an estimate from its counts of nodes.",
    "scatter": "Each query's time against the baseline's. A point below the diagonal is faster.",
    "cactus": "How many queries each algorithm solves within a given time for each. Lower is faster.",
    "profile": "The share of queries that each algorithm solves within a factor of the fastest. Higher is faster.",
    "pareto": "No other algorithm beats a ringed one on both axes.",
    "sweep": "Mean time against a parameter.",
}
COUNT_COLUMNS = {
    "algorithm": "algorithm",
    "model": "model",
    "radius": "radius",
    "queries": "queries",
    "solved": "solved",
    "no_path": "no path",
    "limit": "limit",
    "wrong": "wrong",
    "compared": "compared",
}
TIME_COLUMNS = {
    "algorithm": "algorithm",
    "radius": "radius",
    "mean_us": "mean µs",
    "median_us": "median µs",
    "p95_us": "p95 µs",
    "p99_us": "p99 µs",
    "max_us": "max µs",
    "speedup": "speed-up",
    "speedup_low": "95% from",
    "speedup_high": "to",
}
COST_COLUMNS = {
    "algorithm": "algorithm",
    "radius": "radius",
    "mean_expanded": "expanded",
    "mean_excess_percent": "excess %",
    "p95_excess_percent": "p95 %",
    "max_excess_percent": "worst %",
    "proven_percent": "proven %",
    "build_ms": "index ms",
    "index_mb": "index MB",
    "break_even": "break-even",
    "peak_memory_mb": "est. peak MB",
    "update_per_edit_us": "update µs an edit",
    "max_update_us": "max update µs",
}
MAXIMUM_WRONG_ROWS = 50


@dataclass
class QueryButton:
    position: int
    text: str


def cell(value: object, is_count: bool) -> str:
    if isinstance(value, QueryButton):
        return f'<td><button data-query="{value.position}">{escape(value.text)}</button></td>'
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        return f'<td class="number">{value:,.{0 if is_count else 2}f}</td>'
    return '<td class="number">–</td>' if value is None else f"<td>{escape(str(value))}</td>"


def table(titles: Iterable[str], rows: list[list[object]]) -> str:
    def kind(column: int) -> str:
        return "" if any(isinstance(row[column], (str, QueryButton)) for row in rows) else ' class="number"'

    head = "".join(f"<th{kind(column)}>{escape(title)}</th>" for column, title in enumerate(titles))
    counts = [not any(isinstance(value, float) for value in column) for column in zip(*rows)]
    body = "".join(f"<tr>{''.join(map(cell, row, counts))}</tr>\n" for row in rows)
    return f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def card(finding: Finding, names: dict[str, str]) -> str:
    choice = " or ".join(names.get(spec, spec) for spec in finding.choice) or "None"
    return f"<div><dt>{finding.question}</dt><dd><strong>{escape(choice)}</strong> {escape(finding.reason)}</dd></div>"


def what_to_use(results: Results, names: dict[str, str]) -> str:
    text = "<h2>What to use</h2>"
    if (results.rows.status == "wrong").any():
        text += '<p class="alarm">Some answers, listed below, are wrong. No algorithm that gave one is chosen.</p>'
    conclusions = conclude(results, names)
    for conclusion in conclusions:
        if len(conclusions) > 1 or conclusion.radius:
            text += f"<h3>Radius {conclusion.radius:g}</h3>"
        text += f'<dl class="cards">{"".join(card(finding, names) for finding in conclusion.findings)}</dl>'
        if conclusion.doubts:
            doubts = "".join(f"<li>{escape(doubt)}</li>" for doubt in conclusion.doubts)
            text += f"<p>Where the evidence is thin:</p><ul>{doubts}</ul>"
    return f"""{text}<p>Paths on the grid and paths at any angle have different optima, so each kind is judged on its
own. Times leave out the building of indexes, which the summary gives. An algorithm has no index if it keeps only the
map's cells in some form, and their connected components.</p>"""


def wrong_rows(results: Results) -> str:
    wrong = results.rows[results.rows.status == "wrong"]
    if wrong.empty:
        return ""

    # Each algorithm's first wrong row comes before any one's second, so that the limit hides no algorithm.
    shown = wrong.assign(turn=wrong.groupby("algorithm").cumcount()).sort_values("turn", kind="stable")
    rows: list[list[object]] = [
        [
            row.algorithm,
            f"{row.radius:g}",
            "/".join(filter(None, (row.set, row.scenario))),
            int(row.query),
            f"{row.start_x:.10g},{row.start_y:.10g}",
            f"{row.goal_x:.10g},{row.goal_y:.10g}",
            *(None if math.isnan(length) else f"{length:.10g}" for length in (row.cost, row.optimal_cost)),
            row.note,
        ]
        for row in shown.head(MAXIMUM_WRONG_ROWS).itertuples()
    ]
    titles = ["algorithm", "radius", "scenario", "query", "start", "goal", "cost", "optimum", "fault"]
    count = f"{len(wrong):,} of the {len(results.rows):,} answers failed the check."
    rest = f" The table shows {len(rows)} of them, and the results hold them all." if len(rows) < len(wrong) else ""
    return f'<h2>Wrong answers</h2><p class="alarm">{count}{rest}</p>{table(titles, rows)}'


def timing_warnings(files: list[Path], results: Results) -> str:
    warnings = "".join(
        f"<li>{escape(file.name)}: {escape(warning)}</li>"
        for file, meta in zip(files, results.metas)
        for warning in meta.get("timing_warnings", [])
    )
    return f'<h2>Timing warnings</h2><ul class="alarm">{warnings}</ul>' if warnings else ""


def retaken_samples(results: Results) -> str:
    count = sum(meta.get("retaken_samples", 0) for meta in results.metas)
    return f"<p>Samples that were timed again because they had lost their core: {count:,}.</p>" if count else ""


def summary_tables(arguments: argparse.Namespace, by: str | None) -> str:
    options = [f"--baseline={arguments.baseline}"] * bool(arguments.baseline) + [f"--by={by or 'all'}"]
    options += [f"--name={name}" for name in arguments.name]
    rows = json.loads(navbench("summary", "--format", "json", *options, "--", *arguments.results))
    text = ""
    for columns in (COUNT_COLUMNS, TIME_COLUMNS, COST_COLUMNS):
        titles = {**({by: by} if by else {}), **columns}
        keys = [key for key in titles if any(row[key] is not None for row in rows)]
        text += table((titles[key] for key in keys), [[row[key] for key in keys] for row in rows])
    return text


def figures(results: Results, theme: Theme, baseline: str) -> str:
    text = ""
    for chart in Figures(results, theme, baseline).draw(KINDS):
        svg = io.BytesIO()
        chart.figure.savefig(svg, format="svg", metadata={"Date": None})
        source = "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
        caption = CAPTIONS[chart.name.split("-")[0]]
        text += (
            f'<figure><img alt="{escape(chart.name)} plot" src="{source}"><figcaption>{caption}</figcaption></figure>'
        )
    return f'<div class="figures">{text}</div>'


def queries(results: Results, theme: Theme, count: int, map_dir: Path | None) -> str:
    viewer = QueryViewer(results, map_dir)
    rows: list[list[object]] = []
    refusals = set()
    for row in notable_queries(results, count).itertuples():
        text = f"{row.scenario} {row.query:.0f}"
        try:
            query: object = QueryButton(viewer.add(row), text)
        except Refusal as reason:
            query = text
            refusals.add(f"<p>Not drawn: {escape(str(reason))}.</p>")
        numbers = (None if math.isnan(number) else number for number in (row.time_us, row.excess))
        rows.append([query, row.why, theme.names.get(row.algorithm, row.algorithm), *numbers])
    looks = {
        spec: {"name": theme.names.get(spec, spec), "colour": look["color"], "position": position}
        for position, (spec, look) in enumerate(theme.looks.items())
    }
    data = json.dumps({**viewer.as_json(), "looks": looks}).replace("<", "\\u003c")
    script = f'<script type="application/json" id="query-data">{data}</script>'
    if not rows:
        return f"<p>There is none.</p>{script}"
    figure = """<figure id="viewer"><figcaption id="query-title" aria-live="polite"></figcaption>
<svg id="drawing" role="img"></svg><label><input type="checkbox" id="zoom" checked> Zoom to the paths</label>
<div id="legend"></div></figure>""" * bool(
        viewer.queries
    )
    choices = table(["query", "listed for", "algorithm", "µs", "excess %"], rows)
    return f"""<p>Choose a query to draw every algorithm's path, on the map as it stood then. The start is black.</p>
{"".join(sorted(refusals))}<div class="queries">{choices}{figure}</div>{script}"""


def citing(results: Results, names: dict[str, str]) -> str:
    try:
        text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in methods(results, names, in_latex=False))
    except Refusal as reason:
        text = f"<p>{escape(str(reason))}.</p>"
    return f"{text}<details><summary>BibTeX</summary><pre>{escape(bibtex(results))}</pre></details>"


def metadata(file: Path, meta: dict[str, Any]) -> str:
    if not meta:
        return f"<p>{escape(file.name)} has no meta data beside it.</p>"
    facts = {
        **{key: value for key, value in meta.items() if not isinstance(value, (dict, list))},
        **meta.get("options", {}),
    }
    rows: list[list[object]] = [
        [key, value if isinstance(value, str) else json.dumps(value)]
        for key, value in facts.items()
        if value is not None
    ]
    inputs = table(["input", "SHA-256"], [[entry["path"], entry["sha256"]] for entry in meta.get("inputs", [])])
    return f"<details><summary>{escape(file.name)}</summary>{table(['key', 'value'], rows)}{inputs}</details>"


def page(arguments: argparse.Namespace) -> str:
    files: list[Path] = arguments.results
    results = read_results(files, with_paths=True)
    if results.rows.empty:
        raise Refusal("there is nothing to report; the results have no rows")
    names = parse_names(arguments.name, results.algorithms)
    use_font(None, 9)
    theme = Theme(distinct_looks(results.algorithms, names), names, width=5.2)
    style, script = ((SCRIPTS / "navlib" / name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
    groups = "".join(
        f"<details><summary>By {by}</summary>{summary_tables(arguments, by)}</details>"
        for by in ("set", "map")
        if results.rows[by].nunique() > 1
    )
    baseline = choose_baseline(results.rows, arguments.baseline)
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(arguments.title)}</title><link rel="icon" href="data:,"><style>{style}</style></head><body>
<h1>{escape(arguments.title)}</h1>
{what_to_use(results, names)}
{wrong_rows(results)}
{timing_warnings(files, results)}
<h2>Summary</h2>
<p>Figures are over the compared queries, which every algorithm solved. Speed-up is in total time, over
{escape(names.get(baseline, baseline))}, with a bootstrap interval over maps; on changing maps it includes updates.
Excess is cost above the optimum of the algorithm's own model. Break-even is the number of queries on a map that pay for
the extra build time. Maxima are over all queries. Peak memory is the size of a map's indexes plus an estimate, from
counts, of one query's nodes; it is not measured from the process. A heading sorts its table.</p>
{retaken_samples(results)}
{summary_tables(arguments, None)}{groups}
<h2>Figures</h2>{figures(results, theme, baseline)}
<h2>The slowest queries and the worst paths</h2>{queries(results, theme, arguments.queries, arguments.map_dir)}
<h2>Methods</h2>{citing(results, names)}
<h2>The run</h2>{"".join(map(metadata, files, results.metas))}
<script>{script}</script>
</body></html>
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help=".csv, .json or .jsonl files")
    parser.add_argument("-o", "--out", type=Path, default=Path("report.html"), help="default: report.html")
    parser.add_argument("--title", default="navbench report")
    parser.add_argument("--baseline", metavar="SPEC", help="speed-ups are over this; default: astar, or the first")
    parser.add_argument("--queries", type=int, default=12, metavar="N", help="how many of each kind to draw")
    parser.add_argument("--name", action="append", default=[], metavar="SPEC=NAME", help="a display name; repeatable")
    parser.add_argument("--map-dir", type=Path, metavar="DIR", help="where the inputs are, if they have moved")
    arguments = parser.parse_args()
    if arguments.queries < 0:
        raise Refusal("--queries takes 0 or more")
    text = page(arguments)
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    arguments.out.write_text(text, encoding="utf-8", errors="replace")
    print(arguments.out)


if __name__ == "__main__":
    run_script(main)
