import csv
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


class Edits(ScratchTest):
    def test_the_winner_changes_where_a_faster_query_has_repaid_its_edits(self):
        self.call(NAVBENCH, "generate", "map", "--size", "48x48", "-o", "d.map")
        options = ["--edit-every", 4, "--queries", 40, "--repeat", 1, "-a", "astar,jps,alt", "--paths"]
        self.call(NAVBENCH, "run", "d.map", *options, "-o", "r.csv")
        with open(self.folder / "r.csv", newline="") as file:
            rows = list(csv.DictReader(file))
        for row in rows:
            query_us, edit_us = {"astar": (21, 10), "jps": (1, 1010), "alt": (30, 2000)}[row["algorithm"]]
            row.update(time_ns=1000 * query_us, update_ns=1000 * edit_us * int(row["edits"]))
        with open(self.folder / "r.csv", "w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        self.call(PLOT, "r.csv", "--kind", "edits", "--format", "csv", "--format", "svg")
        with open(self.folder / "plots" / "edits.csv", newline="") as file:
            starts = {row["algorithm"]: row["best_from_queries"] for row in csv.DictReader(file)}
        self.assertEqual(starts["alt"], "")
        self.assertEqual([round(float(starts[spec]), 2) for spec in ("astar", "jps")], [1, 50])

        self.call(ROOT / "scripts" / "report.py", "r.csv", "-o", "r.html")
        page = (self.folder / "r.html").read_text()
        self.assertIn("An edit takes it 10.0 µs on average, and 10.0 µs at worst", page)
        self.assertNotIn("has moved or changed", page)


class Citing(ScratchTest):
    def setUp(self):
        super().setUp()
        (self.folder / "c.patch").write_text("type patch\npatches 1\npatch 0\nheight 2\nwidth 1\nmap\nS\nS\n")
        (self.folder / "c.scen").write_text(
            "version 2\nheight 3\nwidth 3\ncost 1 octile\npatch c.patch\ncommands\n"
            "Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 2\n"
        )
        self.call(NAVBENCH, "run", "c.scen", "-a", "astar,field", "--moves", 4, "--costs", ".=1,S=9", "-o", "r.csv")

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
