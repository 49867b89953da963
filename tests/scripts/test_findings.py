"""What each figure and each conclusion says of results that are small enough to work out on paper."""
import csv
import json
import sys
import unittest

from support import ROOT, ScratchTest

sys.path.insert(0, str(ROOT / "scripts"))
import navlib.plotting_python  # noqa: E402, F401
from navlib.conclusions import conclude  # noqa: E402
from navlib.figures import KINDS, Figures  # noqa: E402
from navlib.results import NAMES, NUMBERS, read_results  # noqa: E402
from navlib.specs import is_built_in  # noqa: E402
from navlib.theme import Theme, distinct_looks  # noqa: E402

INF = float("inf")


def answers(algorithm, times, cost=100, maps=1, **columns):
    """A row for each time, in microseconds, or status. The optimum is 100, and the queries are dealt over the maps."""
    return [
        {
            **dict.fromkeys(["start_x", "start_y", "goal_x", "goal_y", "radius"], 0),
            **{"set": "s", "scenario": "q", "map": f"m{query % maps}", "query": query, "algorithm": algorithm},
            **{"model": "grid", "status": time if isinstance(time, str) else "ok", "memory_bytes": 1_000_000},
            **{"time_ns": 50_000 if isinstance(time, str) else 1000 * time, "expanded": 7, "length": 100},
            **{"cost": cost, "optimal_cost": 100, "proven": str(cost == 100).lower(), **columns},
        }
        for query, time in enumerate(times)
    ]


def index(name, users, megabytes=1, milliseconds=1):
    place = {"set": "s", "scenario": "q", "map": "m0", "radii": [0]}
    return {**place, "index": name, "used_by": users, "bytes": 1e6 * megabytes, "build_ns": 1e6 * milliseconds}


class Worked(ScratchTest):
    def results(self, *parts, indexes=(), columns=NAMES + NUMBERS, name="r", **meta):
        with (self.folder / f"{name}.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
            writer.writeheader()
            writer.writerows(row for part in parts for row in part)
        (self.folder / f"{name}.meta.json").write_text(json.dumps({"meta": meta, "indexes": indexes}))
        return read_results([self.folder / f"{name}.csv"])


class Charts(Worked):
    def charts(self, results, *kinds, **options):
        theme = Theme(distinct_looks(results.algorithms, {}), {})
        return {chart.name: chart for chart in Figures(results, theme, results.algorithms[0], **options).draw(kinds)}

    def check(self, chart, columns, data, lines=None):
        """Both the figure's data, and the lines that it draws."""
        self.assertEqual(chart.data[columns.split()].round(6).values.tolist(), data)
        drawn = {line.get_label(): line.get_xydata().round(6).tolist() for line in chart.figure.axes[0].lines}
        self.assertEqual({label: drawn[label] for label in lines or {}}, lines or {})

    def rivals(self):
        """A tie, a win each, a failure, and a query with no path."""
        return self.results(answers("a", [1, 2, 8, 4, "no_path"]), answers("b", [1, 6, 2, "limit", "no_path"]))

    def test_scatter(self):
        chart = self.charts(self.rivals(), "scatter")["scatter"]
        self.check(chart, "query x y", [[0, 1, 1], [1, 2, 6], [2, 8, 2], [3, 4, INF]])
        axes = chart.figure.axes[0]
        solved, failed, diagonal = (line.get_xydata().tolist() for line in axes.lines)
        self.assertEqual((solved, failed), ([[1, 1], [2, 6], [8, 2]], [[4, axes.get_ylim()[1]]]))
        self.assertEqual(diagonal, [[limit, limit] for limit in axes.get_xlim()])
        self.assertEqual((axes.get_xscale(), axes.get_yscale()), ("log", "log"))
        self.assertEqual([text.get_text() for text in axes.texts], ["25% below", "× 1 unsolved"])

    def test_cactus(self):
        lines = {"a": [[1, 1], [2, 2], [3, 4], [4, 8]], "b": [[1, 1], [2, 2], [3, 6]]}
        self.check(self.charts(self.rivals(), "cactus")["cactus"], "solved time_us", lines["a"] + lines["b"], lines)

    def test_profile(self):
        lines = {"a": [[1, 75], [4, 100], [4.4, 100]], "b": [[1, 50], [3, 75], [4.4, 75]]}
        data = [[1, 75], [4, 100], [1, 50], [3, 75]]
        self.check(self.charts(self.rivals(), "profile")["profile"], "factor percent", data, lines)

    def test_the_charts_by_length_use_the_queries_that_all_solved(self):
        charts = self.charts(self.rivals(), "time", "speedup", "expansions")
        data = [[3, 1.1, 1.5, 2, 5, 7.4], [3, 1.1, 1.5, 2, 4, 5.6]]
        self.check(charts["time"], "queries p5 p25 median p75 p95", data, {"a": [[100, 2]]})
        self.check(charts["speedup"], "algorithm median p75", [["b", 1, 2.5]], {"b": [[100, 1]]})
        self.check(charts["expansions"], "median", [[7], [7]], {"b": [[100, 7]]})

    def test_excess_is_of_cost_and_in_older_files_of_length(self):
        rows = answers("a", [1, 1], cost=102, length=104, optimal_length=100)
        old_columns = [name for name in NAMES + NUMBERS if "cost" not in name]
        for columns, excess in ((NAMES + NUMBERS, 2), (old_columns, 4)):
            data = self.charts(self.results(rows, columns=columns), "excess")["excess"].data
            self.assertEqual(data.tail(2).round(6).values.tolist(), [["a", 0.99 * excess, 0], ["a", excess, 100]])

    def test_anytime_and_memory(self):
        first = {"first_time_ns": 500, "first_length": 108, "optimal_length": 100}
        parts = answers("tra:f=1", [1], cost=104, **first), answers("tra", [3], **first)
        charts = self.charts(self.results(*parts, indexes=[index("mesh", ["tra"], 2)]), "anytime", "memory")
        points = [[0.5, 8], [1, 4], [3, 0]]
        self.check(charts["anytime"], "mean_us mean_excess_percent", points, {"tra": points})
        self.check(charts["memory"], "mean_memory_mb mean_us", [[1, 1], [3, 3]], {"tra": [[3, 3]]})

    def test_pareto_keeps_ties_and_drops_wrong_algorithms(self):
        parts = [answers(name, [time]) for name, time in zip("abcd", (9, 2, 2, 2))] + [answers("e", [1, "wrong"])]
        indexes = [index("small", ["a", "e"], 1, 8), index("mid", ["b", "c"], 3, 5), index("big", ["d"], 4, 1)]
        charts = self.charts(self.results(*parts, indexes=indexes), "pareto")
        data = [["a", 2, 9, True], ["b", 4, 2, True], ["c", 4, 2, True], ["d", 5, 2, False]]
        front = {"front": [[2, 9], [4, 2], [4, 2]]}
        self.check(charts["pareto-memory"], "algorithm peak_memory_mb mean_us on_front", data, front)
        self.check(charts["pareto-build"], "on_front", [[False], [False], [False], [True]], {"front": [[1, 2]]})
        self.check(charts["pareto-excess"], "on_front", [[False], [True], [True], [True]])

    def test_sweep_knows_defaults_infinity_and_radii(self):
        parts = [answers(spec, [time]) for spec, time in (("tra:f=inf", 9), ("tra", 4), ("tra:f=2", 3), ("jps", 1))]
        charts = self.charts(self.results(*parts, answers("jps", [5], radius=2)), "sweep", measure="max_us")
        self.assertEqual(list(charts), ["sweep-f", "sweep-radius"])
        self.check(charts["sweep-f"], "f max_us", [["2", 3], ["10", 4], ["inf", 9]], {"tra": [[0, 3], [1, 4], [2, 9]]})
        self.check(charts["sweep-radius"], "max_us", [[9], [4], [3], [1], [5]], {"jps": [[0, 1], [2, 5]]})

    def test_one_algorithm_has_no_comparisons_and_no_solved_query_has_no_chart(self):
        charts = self.charts(self.results(answers("a", [3, 1])), *KINDS)
        self.assertEqual(list(charts), ["time", "expansions", "excess", "memory", "cactus", "pareto-excess"])
        self.assertEqual(self.charts(self.results(answers("a", ["limit"]), answers("b", ["no_path"])), *KINDS), {})

    def test_leaving_an_algorithm_out_restores_the_queries_that_it_failed(self):
        charts = self.charts(self.rivals().only(["a"]), "time", "pareto", costs=["excess"])
        self.check(charts["time"], "algorithm queries", [["a", 4]])
        self.check(charts["pareto-excess"], "algorithm mean_us", [["a", 3.75]])

    def test_many_algorithms_get_a_panel_a_colour_and_a_marker_each(self):
        specs = "astar astar:w=2 pra pra:k=4 tra tra:f=1 ta:bounds=paper jpsw field bidirectional mine yours".split()
        looks = distinct_looks(specs, {})
        for key in ("color", "marker"):
            self.assertEqual(len({look[key] for look in looks.values()}), 12)
        chart = self.charts(self.results(*(answers(spec, [1]) for spec in specs)), "time")["time"]
        self.assertEqual([axes.get_title() for axes in chart.figure.axes], specs)

    def test_the_options_reach_the_files(self):
        self.results(answers("=a", [1, 2]), answers("b", [3, 4]))
        plot = [ROOT / "scripts" / "plot.py", "r.csv", "--kind", "cactus"]
        self.call(*plot, "--algo==a", "--name==a=Mine", "--width", "2.5in", "--format", "svg", "--format", "csv")
        self.assertEqual((self.folder / "plots/cactus.csv").read_text(), "algorithm,solved,time_us\n'=a,1,1\n'=a,2,2\n")
        self.assertRegex((self.folder / "plots/cactus.svg").read_text(), '(?s)width="180pt".*<!-- Mine -->')
        self.assertIn("with its unit", self.call(*plot, "--width", "3", code=2).stderr)


class Conclusions(Worked):
    def conclusion(self, *parts, **options):
        (conclusion,) = conclude(self.results(*parts, **options), {})
        self.findings = {finding.question: finding for finding in conclusion.findings}
        self.doubts = " ".join(conclusion.doubts)
        return {question: finding.choice for question, finding in self.findings.items()}

    def test_each_question_has_its_own_answer(self):
        parts = [answers("slow", [40]), answers("exact", [10]), answers("close", [5], 101), answers("rough", [1], 103)]
        indexes = [index("moves", ["slow", "exact", "close", "rough"]), index("cliques", ["exact", "close"])]
        self.assertEqual(
            self.conclusion(*parts, answers("any", [2], model="plane"), indexes=[*indexes, index("mesh", ["any"])]),
            {
                "Fastest exact on the grid": ["exact"],
                "Fastest within 1% on the grid": ["close"],
                "Best with no index on the grid": ["slow"],
                "Fastest exact at any angle": ["any"],
                "Fastest within 1% at any angle": ["any"],
                "Best with no index at any angle": [],
            },
        )
        self.assertEqual(
            self.findings["Fastest within 1% on the grid"].reason,
            "close takes 5.00 µs a query. Its worst path is 1.00% above the optimum. exact takes 2.00 times as long. "
            "rough is faster, at 1.00 µs, but its paths are 3.00% above the optimum on average, and 3.00% at worst.",
        )
        self.assertIn("rests on 1 query on 1 map", self.doubts)
        self.assertIn("No map changes", self.doubts)

    def test_a_tie_and_a_lead_that_rests_on_one_map_are_too_close_to_call(self):
        for times, choice in (([10] * 5, ["a", "b"]), ([9, 9, 9, 9, 40], ["a", "b"]), ([12] * 5, ["a"])):
            choices = self.conclusion(answers("a", [10] * 100, maps=5), answers("b", times * 20, maps=5))
            self.assertEqual(choices["Fastest exact on the grid"], choice)
            self.assertNotIn("rests on", self.doubts)

    def test_an_algorithm_that_fails_is_never_chosen(self):
        parts = answers("a", [9, 3, "no_path"]), answers("b", [1, "limit", "no_path"]), answers("c", ["wrong", 1, 1])
        self.assertEqual(self.conclusion(*parts)["Fastest exact on the grid"], ["a"])
        self.assertIn("a takes 6.00 µs", self.findings["Fastest exact on the grid"].reason)
        for doubt in ("b is not considered. Of its 3 answers: 1 stopped by a limit.", "1 wrong", "only one algorithm"):
            self.assertIn(doubt, self.doubts)
        self.assertEqual(self.conclusion(answers("c", ["wrong"]), answers("untimed", [1], time_ns="")), {})
        self.assertEqual(self.conclusion(answers("a", ["no_path"])), {"Fastest on the grid": []})

    def test_updates_count_even_before_a_query_with_no_path(self):
        parts = answers("a", [1, "no_path"], update_ns=4000), answers("b", [6, "no_path"], update_ns=0)
        self.assertEqual(self.conclusion(*parts, options={"every": 2})["Best under edits on the grid"], ["b"])
        self.assertIn("skipped queries but no edits", self.doubts)
        self.assertIn("a takes 1.50 times as long", self.findings["Best under edits on the grid"].reason)

    def test_without_optima_only_a_proof_counts(self):
        choices = self.conclusion(answers("a", [9], optimal_cost=""), answers("b", [1], 100.1, optimal_cost=""))
        self.assertEqual(choices["Fastest within 1% on the grid"], ["a"])
        self.assertIn("optima are missing", self.doubts)
        self.assertIn("record of the indexes is missing", self.findings["Best with no index on the grid"].reason)

    def test_different_rules_give_no_conclusion(self):
        self.results(answers("a", [1]), name="old", options={})
        self.results(answers("b", [1]), name="new", options={"moves": "4"})
        (conclusion,) = conclude(read_results([self.folder / "old.csv", self.folder / "new.csv"]), {})
        self.assertEqual(conclusion.findings, [])
        self.assertIn("different movement rules", conclusion.doubts[0])

    def test_a_result_cannot_make_the_report_run_a_program(self):
        specs = ["tra:f=1", "jps+", "gppc:run=x", "astar,gppc:run=x", "unknown"]
        self.assertEqual(list(filter(is_built_in, specs)), ["tra:f=1", "jps+"])


if __name__ == "__main__":
    unittest.main()
