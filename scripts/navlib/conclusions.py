"""What to use, derived from the rows, and where the evidence is too thin to say."""
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from navlib.results import QUERY, Results, rule_of

# These only hold the map in another form, or say which cells are connected, so they count as no index.
MAP_FORMS = {"moves", "step costs", "jump bitmaps", "components", "walls"}
FAILURES = {"wrong": "wrong", "limit": "stopped by a limit", "unsupported": "unsupported"}
MODELS = {"grid": "on the grid", "plane": "at any angle"}
ROUNDING_PERCENT = 1e-4
MINIMUM_LEAD = 1.05
MINIMUM_MAPS = 5
MINIMUM_QUERIES = 100
RESAMPLES = 1000


@dataclass
class Finding:
    question: str
    choice: list[str]  # more than one where they are too close to call; none where the rows do not say
    reason: str


@dataclass
class Conclusion:
    radius: float
    findings: list[Finding]
    doubts: list[str]


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


class Contest:
    """Some algorithms on the queries that all of them solved. As in the summary, time includes every update on the
    maps of those queries."""

    def __init__(self, rows: pd.DataFrame, name: Callable[[str], str]) -> None:
        self.name = name
        solved = rows[rows.status == "ok"]
        common = solved[solved.groupby(QUERY).algorithm.transform("nunique") == solved.algorithm.nunique()]
        self.queries = len(common.drop_duplicates(QUERY))
        self.times = pd.DataFrame()
        if common.empty:
            return

        def totals(part: pd.DataFrame, column: str) -> pd.DataFrame:
            once = part.groupby(["map", *QUERY, "algorithm"])[column].mean()
            return once.groupby(["set", "map", "algorithm"]).sum().unstack() / 1e3

        times = totals(common, "time_ns")
        self.updates = totals(rows, "update_ns").reindex_like(times).fillna(0)
        self.times = times + self.updates
        self.ranking = list(self.times.sum().sort_values(kind="stable").index)

        # Quality is judged on all of an algorithm's paths, compared or not.
        self.is_proven = (solved.proven.str.lower() == "true").groupby(solved.algorithm).all()
        excess = solved.excess.mask(solved.excess.isna() & (solved.proven.str.lower() == "true"), 0)
        self.worst = excess.fillna(np.inf).groupby(solved.algorithm).max()
        self.mean_excess = excess.groupby(solved.algorithm).mean()

    def mean_us(self, spec: str) -> float:
        return float(self.times[spec].sum() / self.queries)

    def within_one_percent(self, specs: list[str]) -> list[str]:
        return [spec for spec in specs if self.worst[spec] <= 1 + ROUNDING_PERCENT]

    def lead(self, first: str, other: str) -> tuple[float, float, float]:
        """The ratio of total times, and its 95% bootstrap interval over maps."""
        above, below = self.times[other].to_numpy(), np.maximum(self.times[first].to_numpy(), 1e-3)
        drawn = np.random.default_rng(1).integers(len(above), size=(RESAMPLES, len(above)))
        low, high = np.quantile(above[drawn].sum(axis=1) / below[drawn].sum(axis=1), [0.025, 0.975])
        return above.sum() / below.sum(), low, high

    def quality(self, spec: str) -> str:
        if self.is_proven[spec]:
            return "Every path is proven optimal."
        if np.isinf(self.worst[spec]):
            return "The rows do not say how good its paths are."
        if self.worst[spec] <= ROUNDING_PERCENT:
            return "Every path was optimal, though not every one was proven."
        return f"Its worst path is {self.worst[spec]:.2f}% above the optimum."

    def decide(self, question: str, specs: list[str], otherwise: str) -> Finding:
        """The specs come fastest first."""
        if not specs:
            return Finding(question, [], otherwise)
        first, *others = specs
        leads = {other: self.lead(first, other) for other in others}
        close = [other for other, (ratio, low, _) in leads.items() if ratio < MINIMUM_LEAD or low <= 1]
        reason = f"{self.name(first)} takes {self.mean_us(first):,.2f} µs a query"
        if update_us := self.updates[first].sum() / self.queries:
            reason += f", of which {update_us:,.2f} µs are updates"
        reason += f". {self.quality(first)} "
        if not others:
            reason += "No other algorithm here qualifies."
        for other in close or others[:1]:
            ratio, low, high = leads[other]
            interval = f" (95% interval over maps: {low:.2f} to {high:.2f})" * (len(self.times) > 1)
            verdict = ", which is too close to call" * bool(close)
            reason += f"{self.name(other)} takes {ratio:,.2f} times as long{interval}{verdict}. "
        return Finding(question, [first, *close], reason.strip())

    def decide_by_quality_first(self, question: str, specs: list[str], otherwise: str) -> Finding:
        """The fastest within 1%, or else the fastest."""
        finding = self.decide(question, self.within_one_percent(specs) or specs, otherwise)
        finding.reason += self.passed_over(specs, finding)
        return finding

    def passed_over(self, specs: list[str], finding: Finding) -> str:
        """The two faster algorithms that come nearest to qualifying."""
        faster = specs[: specs.index(finding.choice[0])] if finding.choice else specs
        text = ""
        for spec in sorted(faster, key=lambda spec: float(self.worst[spec]))[:2]:
            mean, worst = self.mean_excess[spec], self.worst[spec]
            text += f" {self.name(spec)} {'is faster, at' if finding.choice else 'takes'} {self.mean_us(spec):,.2f} µs"
            if np.isinf(worst):
                text += ", but the rows do not say how good its paths are."
            else:
                text += f", but its paths are {mean:.2f}% above the optimum on average, and {worst:.2f}% at worst."
        return text


def findings_in_model(results: Results, rows: pd.DataFrame, where: str, name: Callable[[str], str]) -> list[Finding]:
    contest = Contest(rows, name)
    if contest.times.empty:
        return [Finding(f"Fastest {where}", [], "There is no query that all of these algorithms solved.")]
    ranking = contest.ranking
    exact = [spec for spec in ranking if contest.is_proven[spec]]
    close = contest.decide(
        f"Fastest within 1% {where}",
        contest.within_one_percent(ranking),
        "No algorithm is known to keep every path within 1%.",
    )
    close.reason += contest.passed_over(ranking, close)
    findings = [contest.decide(f"Fastest exact {where}", exact, "No algorithm proved all its paths optimal."), close]

    indexes = (
        results.indexes[[rows.radius.iloc[0] in radii for radii in results.indexes.radii]]
        if len(results.indexes)
        else results.indexes
    )
    used = indexes[["index", "used_by"]].explode("used_by").groupby("used_by")["index"].agg(set)
    plain = [spec for spec in ranking if spec in used and used[spec] <= MAP_FORMS]
    is_known = all(spec in used for spec in ranking)
    otherwise = "Each algorithm here builds an index." if is_known else "The record of the indexes is missing."
    findings.append(contest.decide_by_quality_first(f"Best with no index {where}", plain, otherwise))

    edited = rows[rows.groupby(["set", "scenario"]).update_ns.transform("max") > 0]
    if len(edited):
        under_edits = Contest(edited, name)
        specs = [] if under_edits.times.empty else under_edits.ranking
        otherwise = "There is no query on a changing map that all of these algorithms solved."
        findings.append(under_edits.decide_by_quality_first(f"Best under edits {where}", specs, otherwise))
    return findings


def doubts_about(results: Results, rows: pd.DataFrame, name: Callable[[str], str]) -> list[str]:
    """The rows are those of the algorithms that can be recommended."""
    doubts = []
    solved = rows[rows.status == "ok"]
    solved = solved[
        solved.groupby([*QUERY, "model"]).algorithm.transform("nunique")
        == solved.groupby("model").algorithm.transform("nunique")
    ]
    maps, queries = len(solved.drop_duplicates(["set", "map"])), len(solved.drop_duplicates(QUERY))
    if maps < MINIMUM_MAPS or queries < MINIMUM_QUERIES:
        doubts.append(
            f"The comparison rests on {counted(queries, 'query', 'queries')} on {counted(maps, 'map', 'maps')}. To "
            f"generalise, use at least {MINIMUM_QUERIES} queries on {MINIMUM_MAPS} maps."
        )
    if rows.algorithm.nunique() == 1:
        doubts.append("There is only one algorithm to choose from.")
    if not (rows.update_ns > 0).any():
        doubts.append("No map changes, so these rows do not say what is best under edits.")
    elif any(meta.get("options", {}).get("every", 1) > 1 for meta in results.metas):
        doubts.append("The run skipped queries but no edits, so updates weigh more here than in the whole scenario.")
    if solved.optimal_cost.isna().any():
        doubts.append("Some optima are missing, so only proven paths are known to be within 1% there.")
    doubts += [f"{name(spec)} was timed by its own clock." for spec in rows[rows.clock == "own"].algorithm.unique()]
    if any(meta.get("options", {}).get("repeat") == 1 for meta in results.metas):
        doubts.append("Each query was timed once. Use --repeat before you rely on a small lead or on a maximum.")
    if any(meta.get("timing_warnings") for meta in results.metas):
        doubts.append("The run has timing warnings, which are listed below.")
    if len({meta.get("program_sha256") or meta.get("commit") for meta in results.metas if meta}) > 1:
        doubts.append("The rows come from different builds of navbench.")
    if len({meta.get("cpu") for meta in results.metas if meta}) > 1:
        doubts.append("The rows come from different processors.")
    return doubts


def conclude(results: Results, names: dict[str, str]) -> list[Conclusion]:
    """One for each radius. The two models have different optima, so each has findings of its own."""

    def name(spec: str) -> str:
        return names.get(spec, spec)

    if len({str(rule_of(meta)) for meta in results.metas if meta}) > 1:
        return [Conclusion(0, [], ["These results are of different movement rules. Make a report of each rule."])]
    conclusions = []
    wrong = results.rows[results.rows.status == "wrong"].algorithm.unique()
    for radius, rows in results.rows.groupby("radius"):
        doubts = []
        sound = []
        for spec, own in rows.groupby("algorithm", sort=False):
            counts = own.status.value_counts()
            faults = [f"{counts[status]:,} {word}" for status, word in FAILURES.items() if status in counts]
            if faults:
                doubts.append(f"{name(spec)} is not considered. Of its {len(own):,} answers: {', '.join(faults)}.")
            elif spec in wrong:
                doubts.append(f"{name(spec)} is not considered, since it has wrong answers at another radius.")
            elif own[own.status == "ok"].time_ns.isna().any():
                doubts.append(f"{name(spec)} is not considered, since some of its paths have no time.")
            else:
                sound.append(spec)
        rows = rows[rows.algorithm.isin(sound)]
        findings = [
            finding
            for model, own in rows.groupby("model")
            for finding in findings_in_model(results, own, MODELS[model], name)
        ]
        conclusions.append(Conclusion(radius, findings, doubts + (doubts_about(results, rows, name) if sound else [])))
    return conclusions
