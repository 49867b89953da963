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
        self.assertEqual(re.findall("<h2>(.*?)</h2>", page)[:3], ["Wrong answers", "Timing warnings", "Summary"])
        wrong, warnings, summary = page.split("<h2>")[1:4]
        self.assertIn(f"61 of the {len(rows)} answers", wrong)
        self.assertEqual((wrong.count("it crosses a &lt;wall&gt;"), wrong.count("<td>late</td>")), (49, 1))
        self.assertIn("r.csv: The machine was &lt;busy&gt;.", warnings)
        self.assertIn("1,234", summary)

        titles, _, jps = (re.findall("<t[hd][^>]*>([^<]+)", line) for line in summary.split("<tr>")[1:4])
        statuses = [row["status"] for row in rows if row["algorithm"] == "jps"]
        for status in ("no_path", "limit", "wrong"):
            self.assertEqual(int(jps[titles.index(status.replace("_", " "))]), statuses.count(status))

    def test_a_sound_result_from_before_timing_warnings_opens_with_the_summary(self):
        page, _ = self.report({})
        self.assertEqual(re.search("<h2>(.*?)</h2>", page)[1], "Summary")
        self.assertNotIn("timed again", page)


if __name__ == "__main__":
    unittest.main()
