#!/usr/bin/env python3
"""Make one self-contained HTML page of navbench's results: wrong answers and timing warnings, then tables, figures, the
slowest and the worst queries on their maps, and how the run was made."""
import argparse
import base64
import hashlib
import io
import json
import math
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

import navlib.plotting_python  # noqa: F401
from navlib.charts import KINDS, standard_figures
from navlib.program import Refusal, navbench, run_script
from navlib.results import QUERY, Results, choose_baseline, read_results

STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; color: #1a1a1a; }
h2 { margin-top: 2.2rem; } summary { cursor: pointer; margin: .6rem 0; } .wide { overflow-x: auto; margin: .8rem 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .9rem; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #ddd; text-align: left; vertical-align: top; }
td { overflow-wrap: break-word; } .number { text-align: right; } .alarm { background: #fde3d3; padding: .6rem; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(var(--least), 100%), 1fr)); gap: 1.2rem; }
figure { margin: 0; } img { width: 100%; } figcaption { font-size: .9rem; color: #444; overflow-wrap: anywhere; }
"""
CAPTIONS = {
    "time": "Time by path length",
    "speedup": "Speed-up by path length",
    "expansions": "Expansions by path length",
    "excess": "Excess length",
    "anytime": "Anytime searches",
    "memory": "Time against memory",
}
TIME_COLUMNS = {
    "algorithm": "algorithm",
    "model": "model",
    "radius": "radius",
    "queries": "queries",
    "solved": "solved",
    "no_path": "no path",
    "limit": "limit",
    "wrong": "wrong",
    "compared": "compared",
    "mean_us": "mean µs",
    "median_us": "median µs",
    "p95_us": "p95 µs",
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
    "mean_update_us": "update µs",
}
MAXIMUM_WRONG_ROWS = 50


def cell(value: object, is_count: bool) -> str:
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        return f'<td class="number">{value:,.{0 if is_count else 2}f}</td>'
    return '<td class="number">–</td>' if value is None else f"<td>{escape(str(value))}</td>"


def table(titles: Iterable[str], rows: list[list[object]]) -> str:
    def kind(column: int) -> str:
        return "" if any(isinstance(row[column], str) for row in rows) else ' class="number"'

    head = "".join(f"<th{kind(column)}>{escape(title)}</th>" for column, title in enumerate(titles))
    counts = [not any(isinstance(value, float) for value in column) for column in zip(*rows)]
    body = "".join(f"<tr>{''.join(map(cell, row, counts))}</tr>\n" for row in rows)
    return f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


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
            *(None if math.isnan(length) else f"{length:.10g}" for length in (row.length, row.optimal_length)),
            row.note,
        ]
        for row in shown.head(MAXIMUM_WRONG_ROWS).itertuples()
    ]
    titles = ["algorithm", "radius", "scenario", "query", "start", "goal", "length", "optimum", "fault"]
    count = f"{len(wrong):,} of the {len(results.rows):,} answers failed the check."
    rest = f" The table shows {len(rows)} of them, and the results hold them all." if len(rows) < len(wrong) else ""
    return f'<h2>Wrong answers</h2><p class="alarm">{count}{rest}</p>{table(titles, rows)}'


def timing_warnings(files: list[Path], results: Results) -> str:
    warnings = "".join(
        f'<p class="alarm">{escape(file.name)}: {escape(warning)}</p>'
        for file, meta in zip(files, results.metas)
        for warning in meta.get("timing_warnings", [])
    )
    return f"<h2>Timing warnings</h2>{warnings}" if warnings else ""


def retaken_samples(results: Results) -> str:
    count = sum(meta.get("retaken_samples", 0) for meta in results.metas)
    return f"<p>Samples that were timed again because they had lost their core: {count:,}.</p>" if count else ""


def summary_tables(files: list[Path], baseline: str | None, by: str | None) -> str:
    options = [*(["--baseline", baseline] if baseline else []), *(["--by", by] if by else [])]
    rows = json.loads(navbench("summary", "--format", "json", *options, "--", *files))
    tables = [{**({by: by} if by else {}), **columns} for columns in (TIME_COLUMNS, COST_COLUMNS)]
    return "".join(table(columns.values(), [[row[key] for key in columns] for row in rows]) for columns in tables)


def figure(svg: bytes, caption: str) -> str:
    source = "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
    return f'<figure><img alt="{escape(caption)}" src="{source}"><figcaption>{escape(caption)}</figcaption></figure>'


def charts(results: Results, baseline: str | None) -> str:
    figures = []
    for kind, _, chart in standard_figures(results, baseline, KINDS):
        svg = io.BytesIO()
        chart.savefig(svg, format="svg", metadata={"Date": None})
        figures.append(figure(svg.getvalue(), CAPTIONS[kind]))
    return f'<div class="figures" style="--least: 30rem">{"".join(figures)}</div>'


def map_arguments(meta: dict[str, Any], row: Any, map_dir: Path | None) -> list[object]:
    """How to load the row's map again. It is known by its hash."""
    scenario = next(
        (entry for entry in meta.get("scenarios", []) if (entry["set"], entry["scenario"]) == (row.set, row.scenario)),
        None,
    )
    if scenario is None:
        raise Refusal("the result does not say where its map is")
    if scenario["changing"]:
        raise Refusal("its map changes")
    source = next(entry for entry in scenario["maps"] if entry["name"] == row.map)
    digest = next(entry["sha256"] for entry in meta["inputs"] if entry["path"] == source["path"])
    elsewhere = [file for file in map_dir.rglob("*") if file.name == Path(source["path"]).name] if map_dir else []
    for file in [Path(meta["directory"]) / source["path"], Path(source["path"]), *elsewhere]:
        if file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == digest:
            options = meta["options"]
            return [
                file.resolve(),
                "--terrain",
                options["terrain"],
                "--endpoints",
                options["endpoints"],
                *(["--size", source["size"]] if source["size"] else []),
                *(["--cell-size", options["cell_size"]] if options["cell_size"] else []),
            ]
    raise Refusal("its map has moved or changed; give --map-dir")


def query_picture(results: Results, row: Any, map_dir: Path | None, beside_optimum: bool) -> str:
    caption = f"{row.algorithm}, {row.scenario}, query {row.query:.0f}: {row.time_us:,.1f} µs"
    caption += f", {row.excess:.2f}% above the optimum" if beside_optimum else ""
    exact = "jps" if row.model == "grid" else "tangent" if row.radius else "polyanya"
    try:
        if row.algorithm.startswith("gppc") or "," in row.algorithm:
            raise Refusal("a report runs no outside program")
        svg = navbench(
            "path",
            *map_arguments(results.metas[row.file], row, map_dir),
            f"--from={row.start_x!r},{row.start_y!r}",
            f"--to={row.goal_x!r},{row.goal_y!r}",
            f"--algo={row.algorithm}{f',{exact}' if beside_optimum else ''}",
            "--radius",
            row.radius,
            "--timeout",
            10,
            "--no-optimum",
            "--svg",
            "-",
        )
    except Refusal as reason:
        return f"<p>{escape(caption)}. Not drawn: {escape(str(reason))}.</p>"
    return figure(svg.encode(), caption)


def extremes(results: Results, column: str, count: int, map_dir: Path | None) -> str:
    """Each algorithm's most extreme query comes before any one's second."""
    rows = results.rows[(results.rows.status == "ok") & (results.rows[column] > 1e-4)]
    rows = rows.sort_values(column, ascending=False).drop_duplicates([*QUERY, "algorithm"])
    rows = rows.assign(turn=rows.groupby("algorithm").cumcount()).sort_values("turn", kind="stable").head(count)
    pictures = "".join(query_picture(results, row, map_dir, column == "excess") for row in rows.itertuples())
    return f'<div class="figures" style="--least: 21rem">{pictures}</div>' if pictures else "<p>There is none.</p>"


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
    return f"{table([file.name, ''], rows)}<details><summary>Inputs</summary>{inputs}</details>"


def page(arguments: argparse.Namespace) -> str:
    files: list[Path] = arguments.results
    results = read_results(files)
    groups = "".join(
        f"<details><summary>By {by}</summary>{summary_tables(files, arguments.baseline, by)}</details>"
        for by in ("set", "map")
        if results.rows[by].nunique() > 1
    )
    baseline = choose_baseline(results.rows, arguments.baseline)
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(arguments.title)}</title><link rel="icon" href="data:,"><style>{STYLE}</style></head><body>
<h1>{escape(arguments.title)}</h1>
{wrong_rows(results)}
{timing_warnings(files, results)}
<h2>Summary</h2>
<p>Figures are over the compared queries, which every algorithm solved. Speed-up is in total time, over
{escape(baseline)}, with a bootstrap interval over maps. Excess is length above the optimum of the algorithm's own
model. Break-even is the number of queries on a map that pay for the extra build time.</p>
{retaken_samples(results)}
{summary_tables(files, arguments.baseline, None)}{groups}
<h2>Figures</h2>
<p>By path length, lines are medians, and bands span the 25th to 75th and the 5th to 95th percentile.</p>
{charts(results, arguments.baseline)}
<h2>The slowest queries</h2>{extremes(results, "time_us", arguments.queries, arguments.map_dir)}
<h2>The worst paths</h2>{extremes(results, "excess", arguments.queries, arguments.map_dir)}
<h2>The run</h2>{"".join(map(metadata, files, results.metas))}
</body></html>
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help=".csv, .json or .jsonl files")
    parser.add_argument("-o", "--out", type=Path, default=Path("report.html"), help="default: report.html")
    parser.add_argument("--title", default="navbench report")
    parser.add_argument("--baseline", metavar="SPEC", help="speed-ups are over this; default: astar, or the first")
    parser.add_argument("--queries", type=int, default=3, metavar="N", help="how many of each kind to draw")
    parser.add_argument("--map-dir", type=Path, metavar="DIR", help="where the maps are, if they have moved")
    arguments = parser.parse_args()
    text = page(arguments)
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    arguments.out.write_text(text, encoding="utf-8", errors="replace")
    print(arguments.out)


if __name__ == "__main__":
    run_script(main)
