"""The sections of the page, in their order."""
import base64
import json
from html import escape
from pathlib import Path
from typing import Any

from .._core import InputError
from ..citing import bibtex, methods
from ..plots.figures import KINDS, Chart, Figures
from ..plots.theme import make_theme
from ..results import Part, Results
from ..wording import exact
from .folders import FolderRemover
from .query_viewer import QueryViewer, ends_of, notable_queries
from .tables import Exact, QueryButton, bullets, table

CAPTIONS = {
    "time": "Time by path length. Lines are medians; bands span the 25th to 75th and the 5th to 95th percentile.",
    "speedup": "Speed-up by path length, query by query and without updates, with the same percentiles.",
    "expansions": "Expansions by path length. A node is a different thing in each algorithm.",
    "excess": "The share of paths that are within a given excess.",
    "anytime": "How the paths of the anytime searches improve with time.",
    "memory": "Time against mean memory. The memory of a query is an estimate from its counts of nodes.",
    "edits": "The cost of a query against the rate of edits. At a ring, another algorithm becomes the fastest exact.",
    "scatter": "Each query's time against the baseline's. A point below the diagonal is faster.",
    "cactus": "How many queries each algorithm solves within a given time for each. Lower is faster.",
    "profile": "The share of queries that each algorithm solves within a factor of the fastest. Higher is faster.",
    "pareto": "No other algorithm beats a ringed one on both axes.",
    "sweep": "Mean time against a parameter.",
    "frame": "The quality of the paths against the longest call, which one frame of a game must afford.",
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
    "peak_memory_mb": "peak MB",
    "update_per_edit_us": "update µs an edit",
    "max_update_us": "max update µs",
}
CALL_COLUMNS = {
    "algorithm": "algorithm",
    "radius": "radius",
    "mean_first_move_us": "first move µs",
    "mean_calls": "calls",
    "p99_call_us": "p99 longest call µs",
    "max_call_us": "max call µs",
    "within_frame_percent": "within a frame %",
}
MAXIMUM_WRONG_ROWS = 50
VIEWER = """<figure id="viewer"><figcaption id="query-title" aria-live="polite"></figcaption>
<svg id="drawing" role="img"></svg><label><input type="checkbox" id="zoom" checked> Zoom to the paths</label>
<div id="legend"></div></figure>"""


def subheading(problem: str, radius: float | None = None) -> str:
    text = ", ".join(filter(None, [problem, "" if radius is None else f"radius {exact(radius)}"]))
    return f"<h3>{escape(text[0].upper() + text[1:])}</h3>" if text else ""


def figure(chart: Chart) -> str:
    source = "data:image/svg+xml;base64," + base64.b64encode(chart.content("svg")).decode()
    kind, _, variant = chart.name.partition("-")
    text = ", ".join(filter(None, [f"{kind} plot" + f" against {variant}" * bool(variant), chart.heading]))
    return f'<figure><img alt="{escape(text)}" src="{source}"><figcaption>{CAPTIONS[kind]}</figcaption></figure>'


class Page:
    def __init__(self, results: Results, names: dict[str, str], baseline: str | None, map_dir: Path | None) -> None:
        if results.rows.empty:
            raise InputError("there is nothing to report; the results have no rows")
        self.results = results
        self.problems = results.by_problem()
        self.baseline = results.choose_baseline(baseline)
        self.without_folders = FolderRemover(results)
        self.names = {**self.without_folders.names(), **results.display_names(names)}
        self.theme = make_theme(results.algorithms, self.names, width=5.2, font_size=9)
        self.viewer = QueryViewer(map_dir)
        self.has_radii = bool(results.rows.radius.any())

    def inputs(self) -> list[Path]:
        return [*self.results.inputs, *map(Path, self.viewer.files_read)]

    def name(self, spec: str) -> str:
        return self.names.get(spec, spec)

    def alarms(self, heading: str, texts: list[str]) -> str:
        items = bullets(map(self.without_folders, texts), ' class="alarm"')
        return f"<h2>{heading}</h2>{items}" if items else ""

    def card(self, finding: dict[str, Any]) -> str:
        choice = escape(" or ".join(map(self.name, finding["choice"])) or "None")
        question, reason = escape(finding["question"]), escape(self.without_folders(finding["reason"]))
        return f"<div><dt>{question}</dt><dd><strong>{choice}</strong> {reason}</dd></div>"

    def what_to_use(self) -> str:
        text = "<h2>What to use</h2>"
        if (self.results.rows.status == "wrong").any():
            text += '<p class="alarm">Some answers, listed below, are wrong. No algorithm that gave one is chosen.</p>'
        for advice in json.loads(self.results.native.advice(self.names)):
            problem = advice["problem"] if len(self.problems) > 1 else ""
            text += subheading(problem, advice["radius"] if self.has_radii else None)
            if advice["edit_every"]:
                text += f"<p>Times include the updates for one edit in {advice['edit_every']:,} queries.</p>"
            text += f'<dl class="cards">{"".join(map(self.card, advice["findings"]))}</dl>'
            if advice["doubts"]:
                text += f"<p>Where the evidence is thin:</p>{bullets(map(self.without_folders, advice['doubts']))}"
        return f"""{text}<p>Paths on the grid and paths at any angle have different optima, so each kind is judged on
its own. Times leave out the building of indexes, which the summary gives. An algorithm has no index if it keeps only
the map's cells in some form, and their connected components.</p>"""

    def wrong_rows(self) -> str:
        answers = self.results.rows
        wrong = answers[answers.status == "wrong"]
        if wrong.empty:
            return ""

        # Each algorithm's first wrong row comes before any one's second, so that the limit hides no algorithm.
        shown = wrong.assign(turn=wrong.groupby("algorithm").cumcount()).sort_values("turn", kind="stable")
        rows: list[list[object]] = [
            [
                self.name(row.algorithm),
                Exact([row.radius]),
                self.without_folders("/".join(filter(None, (row.set, row.scenario)))),
                int(row.query),
                *map(Exact, ends_of(row)),
                *(Exact([cost]) if cost == cost else None for cost in (row.cost, row.optimal_cost)),
                self.without_folders(row.note),
            ]
            for row in shown.head(MAXIMUM_WRONG_ROWS).itertuples()
        ]
        titles = ["algorithm", "radius", "scenario", "query", "start", "goal", "cost", "optimum", "fault"]
        count = f"{len(wrong):,} of the {len(answers):,} answers failed the check."
        rest = f" The table shows {len(rows)} of them, and the results hold them all." if len(rows) < len(wrong) else ""
        return f'<h2>Wrong answers</h2><p class="alarm">{count}{rest}</p>{table(titles, rows)}'

    def summary_tables(self, results: Results, baseline: str, by: str | None) -> str:
        rows = json.loads(results.native.summary(by or "all", baseline))
        for row in rows:
            row.update(algorithm=self.name(row["algorithm"]), radius=Exact([row["radius"]]))
        text = ""
        for columns in [COUNT_COLUMNS, TIME_COLUMNS, COST_COLUMNS] + [CALL_COLUMNS] * results.asks_about_calls:
            titles = {**({by: by} if by else {}), **columns}
            keys = [key for key in titles if any(row.get(key) is not None for row in rows)]
            text += table((titles[key] for key in keys), [[row[key] for key in keys] for row in rows])
        return text

    def summary(self) -> str:
        text = """<h2>Summary</h2><p>Figures are over the compared queries, which every algorithm solved. Speed-up is in
total time, with a bootstrap interval over maps; on changing maps it includes updates. Excess is cost above the optimum
of the algorithm's own model. Break-even is the number of queries on a map that pay for the extra build time. Maxima are
over all queries. Peak memory is measured. A dash marks a figure that is unknown or does not apply. A heading sorts its
table.</p>"""
        if count := sum(meta.get("retaken_samples", 0) for meta in self.results.metas):
            text += f"<p>Samples that were timed again because they had lost their core: {count:,}.</p>"
        text += "".join(f"<p>{escape(remark)}</p>" for remark in self.results.native.remarks())
        for problem, results in self.problems.items():
            baseline = results.choose_baseline(self.baseline if self.baseline in results.algorithms else None)
            text += f"{subheading(problem)}<p>Speed-ups are over {escape(self.name(baseline))}.</p>"
            text += self.summary_tables(results, baseline, None)
            for by in (by for by in ("set", "map") if results.rows[by].nunique() > 1):
                text += f"<details><summary>By {by}</summary>{self.summary_tables(results, baseline, by)}</details>"
        return text

    def figures(self) -> str:
        drawn = "".join(map(figure, Figures(self.results, self.theme, self.baseline).draw(KINDS)))
        return f'<h2>Figures</h2><div class="figures">{drawn}</div>'

    def queries(self, count: int) -> str:
        lists, refusals = "", set()
        for problem, results in self.problems.items():
            for radius, own in results.rows.groupby("radius"):
                chosen = notable_queries(own, count)
                rows: list[list[object]] = []
                for row, outcome in zip(chosen.itertuples(), self.viewer.add(results, chosen, problem)):
                    text = self.without_folders(f"{row.scenario} {row.query:.0f}")
                    if isinstance(outcome, InputError):
                        refusals.add(f"<p>Not drawn: {escape(self.without_folders(str(outcome)))}.</p>")
                    query = text if isinstance(outcome, InputError) else QueryButton(outcome, text)
                    rows.append([query, row.why, self.name(row.algorithm), row.time_us, row.excess])
                if rows:
                    lists += subheading(problem, radius if self.has_radii else None)
                    lists += table(["query", "listed for", "algorithm", "µs", "excess %"], rows)
        text = "<p>There is none.</p>"
        if lists:
            text = f"""<p>Choose a query to draw every algorithm's path, on the map as it stood then. The start is
black.</p>{"".join(sorted(refusals))}<div class="queries"><div id="query-list">{lists}</div>
{VIEWER * bool(self.viewer.queries)}</div>"""
        return f"<h2>The slowest queries and the worst paths</h2>{text}{self.query_data()}"

    def query_data(self) -> str:
        """An algorithm is known by its position, since a spec may hold a path."""
        specs = list(self.theme.looks)
        looks = [{"name": self.name(spec), "colour": look["color"]} for spec, look in self.theme.looks.items()]
        queries = [
            {
                **query,
                "title": self.without_folders(query["title"]),
                "paths": [{**path, "algorithm": specs.index(path["algorithm"])} for path in query["paths"]],
            }
            for query in self.viewer.queries
        ]
        data = json.dumps({"maps": self.viewer.maps, "queries": queries, "looks": looks}).replace("<", "\\u003c")
        return f'<script type="application/json" id="query-data">{data}</script>'

    def methods(self) -> str:
        try:
            paragraphs = methods(self.results, self.names, in_latex=False)
        except InputError as reason:
            paragraphs = [f"{reason}."]
        text = "".join(f"<p>{escape(self.without_folders(paragraph))}</p>" for paragraph in paragraphs)
        references = escape(bibtex(self.results))
        return f"<h2>Methods</h2>{text}<details><summary>BibTeX</summary><pre>{references}</pre></details>"

    def record(self, part: Part) -> str:
        meta, remove = part.meta, self.without_folders
        if not meta:
            return f"<p>{escape(part.name)} has no record beside it.</p>"
        facts = {key: value for key, value in meta.items() if not isinstance(value, (dict, list))}
        facts |= {"directory": None, "command": remove.in_command(meta.get("command", "")), **meta.get("options", {})}
        if "algorithms" in facts:
            facts["algorithms"] = list(map(remove.in_word, facts["algorithms"]))
        if "flags" in facts:
            facts["flags"] = remove.in_command(facts["flags"])
        rows: list[list[object]] = [
            [key, remove(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))]
            for key, value in facts.items()
            if value is not None
        ]
        inputs: list[list[object]] = [[remove.in_word(file["path"]), file["sha256"]] for file in meta.get("inputs", [])]
        tables = table(["key", "value"], rows) + table(["input", "SHA-256"], inputs)
        return f"<details><summary>{escape(part.name)}</summary>{tables}</details>"

    def text(self, title: str, query_count: int) -> str:
        style, script = (Path(__file__).with_name(name).read_text("utf-8") for name in ("report.css", "report.js"))
        parts = self.results.parts
        warnings = [f"{part.name}: {warning}" for part in parts for warning in part.meta.get("timing_warnings", [])]
        return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title><link rel="icon" href="data:,"><style>{style}</style></head><body>
<h1>{escape(title)}</h1>
{self.alarms("Before you read on", self.results.caveats)}
{self.what_to_use()}
{self.wrong_rows()}
{self.alarms("Timing warnings", warnings)}
{self.summary()}
{self.figures()}
{self.queries(query_count)}
{self.methods()}
<h2>The run</h2>{"".join(map(self.record, parts))}
<script>{script}</script>
</body></html>
"""
