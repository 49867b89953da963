import csv
import json
import re
import unittest

from support import NAVBENCH, ODD_NAME, ROOT, ScratchTest

PLOT = ROOT / "scripts" / "plot.py"


class Plots(ScratchTest):
    def setUp(self):
        super().setUp()
        cases = self.copy_cases("forest", "doors", into=ODD_NAME)
        self.call(NAVBENCH, "run", cases, "-a", "astar,pra,tra:f=1,tra", "-o", "r.csv", "-o", "j.json")

    def test_every_kind_in_every_format(self):
        self.call(PLOT, "r.csv", "--format", "pdf", "--format", "svg", "--format", "png")
        for kind in ("time", "speedup", "expansions", "excess", "anytime", "memory"):
            for extension, mark in (("pdf", b"%PDF"), ("svg", b"<?xml"), ("png", b"\x89PNG")):
                self.assertTrue((self.folder / "plots" / f"{kind}.{extension}").read_bytes().startswith(mark))

    def test_the_form_of_the_result_changes_nothing(self):
        for name in ("r.csv", "j.json"):
            self.call(PLOT, name, "--only", "time", "--format", "svg", "-o", name[0])
        self.assertEqual((self.folder / "r" / "time.svg").read_text(), (self.folder / "j" / "time.svg").read_text())

    def test_an_algorithm_keeps_its_colour_alone(self):
        self.call(NAVBENCH, "run", ODD_NAME, "-a", "tra", "-o", "alone.csv")
        self.call(PLOT, "alone.csv", "--only", "time", "--format", "svg")
        picture = (self.folder / "plots" / "time.svg").read_text()
        self.assertIn("#d55e00", picture)
        self.assertNotIn("#0072b2", picture)

    def test_a_damaged_result_names_its_line(self):
        rows = (self.folder / "r.csv").read_text()
        (self.folder / "cut.csv").write_text(rows[: rows.index("astar") + 12])
        self.assertIn("cut.csv:2: ", self.call(PLOT, "cut.csv", code=2).stderr)
        self.assertIn("choose from", self.call(PLOT, "r.csv", "--baseline", "jps", code=2).stderr)


class Report(ScratchTest):
    def setUp(self):
        super().setUp()
        self.call(NAVBENCH, "run", self.copy_cases("forest"), "-a", "astar,jps", "-o", "r.csv")

    def report(self, changes, **meta):
        """With the changes made to the first rows of each algorithm, and only the given notes on timing."""
        with (self.folder / "r.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        for algorithm, edits in changes.items():
            for row, edit in zip([row for row in rows if row["algorithm"] == algorithm], edits):
                row.update(edit)
        with (self.folder / "r.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0], lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
        record = json.loads((self.folder / "r.meta.json").read_text())
        for key in ("timing_warnings", "retaken_samples"):
            record["meta"].pop(key, None)
        record["meta"].update(meta)
        (self.folder / "r.meta.json").write_text(json.dumps(record))
        self.call(ROOT / "scripts" / "report.py", "r.csv", "--queries", 0)
        return (self.folder / "report.html").read_text(), rows

    def test_wrong_rows_come_first_and_then_timing_warnings(self):
        changes = {
            "astar": [{"status": "wrong", "note": "it crosses a <wall>"}] * 60,
            "jps": [{"status": "limit"}] * 70 + [{"status": "no_path"}] * 3 + [{"status": "wrong", "note": "late"}],
        }
        page, rows = self.report(changes, timing_warnings=["The machine was <busy>."], retaken_samples=1234)
        self.assertEqual(
            re.findall("<h2>(.*?)</h2>", page)[:5],
            ["What to use", "Wrong answers", "Timing warnings", "Summary", "Figures"],
        )
        wrong, warnings, summary = page.split("<h2>")[2:5]
        self.assertIn(f"61 of the {len(rows)} answers", wrong)
        self.assertEqual((wrong.count("it crosses a &lt;wall&gt;"), wrong.count("<td>late</td>")), (49, 1))
        self.assertIn("r.csv: The machine was &lt;busy&gt;.", warnings)
        self.assertIn("1,234", summary)

        titles, _, jps = (re.findall("<t[hd][^>]*>([^<]+)", line) for line in summary.split("<tr>")[1:4])
        statuses = [row["status"] for row in rows if row["algorithm"] == "jps"]
        for status in ("no_path", "limit", "wrong"):
            self.assertEqual(int(jps[titles.index(status.replace("_", " "))]), statuses.count(status))

    def test_a_sound_result_from_before_timing_warnings_has_no_alarm(self):
        page, _ = self.report({})
        self.assertEqual(re.findall("<h2>(.*?)</h2>", page)[:2], ["What to use", "Summary"])
        self.assertNotIn("timed again", page)


class OtherFeatures(ScratchTest):
    def setUp(self):
        super().setUp()
        (self.folder / "c.patch").write_text("type patch\npatches 1\npatch 0\nheight 2\nwidth 1\nmap\nS\nS\n")
        (self.folder / "c.scen").write_text(
            "version 2\nheight 3\nwidth 3\ncost 1 octile\npatch c.patch\ncommands\n"
            "Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 2\n"
        )
        self.call(NAVBENCH, "run", "c.scen", "-a", "astar,field", "--moves", 4, "--costs", ".=1,S=9", "-o", "r.csv")

    def test_a_query_is_drawn_on_its_map_as_it_stood_and_under_its_rule(self):
        self.call(ROOT / "scripts" / "report.py", "r.csv")
        page = (self.folder / "report.html").read_text()
        data = json.loads(re.search('id="query-data">(.*?)</script>', page)[1])
        before, after = sorted(data["queries"], key=lambda query: query["title"])
        self.assertNotEqual(data["maps"][before["map"]]["image"], data["maps"][after["map"]]["image"])
        self.assertEqual([path["points"] for path in before["paths"]], [[0.5, 0.5, 2.5, 0.5]] * 2)
        self.assertEqual([path["points"] for path in after["paths"]], [[0.5, 0.5, 0.5, 2.5, 2.5, 2.5, 2.5, 0.5]] * 2)
        self.assertIn("Best under edits on the grid", page)

    def test_a_query_is_drawn_on_a_map_that_needs_options_to_be_read(self):
        (self.folder / "level.csv").write_text("7,7,7\n7,3,7\n7,7,7\n")
        self.call(NAVBENCH, "run", "level.csv", "--blocked", 3, "--queries", 1, "-a", "astar", "-o", "own.csv")
        self.call(ROOT / "scripts" / "report.py", "own.csv")
        data = json.loads(re.search('id="query-data">(.*?)</script>', (self.folder / "report.html").read_text())[1])
        [query] = data["queries"]
        self.assertGreaterEqual(len(query["paths"][0]["points"]), 4)

    def test_the_methods_cite_what_was_used(self):
        cite = ROOT / "scripts" / "cite.py"
        self.assertEqual(re.findall(r"@\w+{(\w+)", self.call(cite, "r.csv").stdout), ["hart1968", "dijkstra1959"])
        text = " ".join(self.call(cite, "r.csv", "--methods", "latex", "--name", "astar=A_*").stdout.split())
        for fact in (
            r"A\_*~\cite{hart1968}",
            "2 queries on 1 map",
            "four moves.",
            "S=9",
            "updated in place",
            "0 were wrong",
        ):
            self.assertIn(fact, text)
        (self.folder / "r.meta.json").unlink()
        self.assertIn("no record", self.call(cite, "r.csv", "--methods", "text", code=2).stderr)


if __name__ == "__main__":
    unittest.main()
