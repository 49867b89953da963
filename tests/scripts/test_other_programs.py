"""What Chromium, pandas and R make of navbench's output."""
import os
import re
import shutil
import unittest

from support import NAVBENCH, ODD_NAME, ROOT, ScratchTest

PROBE = """<script>addEventListener("load", () => { document.body.dataset.probe = JSON.stringify([
  [...document.images].filter(image => image.naturalWidth > 0).length, document.images.length,
  performance.getEntriesByType("resource").length, document.documentElement.scrollWidth <= innerWidth]); })</script>"""
NUMBERS = [
    "query",
    "bucket",
    "start_x",
    "radius",
    "length",
    "optimal_length",
    "scenario_length",
    "time_ns",
    "first_time_ns",
    "expanded",
    "memory_bytes",
    "clearance",
]


class OtherPrograms(ScratchTest):
    def setUp(self):
        super().setUp()
        for name, into in (("forest", ODD_NAME), ("doors", "cases")):
            self.copy_cases(name, into=into)
        self.call(NAVBENCH, "run", ".", "-a", "astar,pra,tra,polyanya", "--radius", "0,1.3", "--paths", "-o", "r.csv")

    def test_the_report_is_whole_in_chromium(self):
        self.call(ROOT / "scripts" / "report.py", "r.csv")
        page = self.folder / "report.html"
        page.write_text(page.read_text().replace("</body>", PROBE + "</body>"))
        quiet = [
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        dom = self.call(
            shutil.which("chromium"),
            "--headless",
            *quiet,
            f"--user-data-dir={self.folder}/profile",
            "--dump-dom",
            page.as_uri(),
        ).stdout

        # Six charts at two radii, and three queries of each kind: all load, nothing is fetched, nothing is too wide.
        self.assertEqual(re.search(r'data-probe="([^"]*)"', dom)[1], "[18,18,0,true]")
        self.assertIn("<title>navbench report</title>", dom)
        self.assertTrue("<td>=&lt;img src=x" in dom)

    def test_pandas_needs_no_options(self):
        check = f"""import pandas
rows = pandas.read_csv("r.csv")
print(len(rows), all(map(pandas.api.types.is_numeric_dtype, rows[{NUMBERS}].dtypes)))"""
        self.assertEqual(self.call("/usr/bin/python3", "-c", check).stdout.split(), ["3200", "True"])

    def test_r_needs_no_options(self):
        check = f"rows <- read.csv('r.csv'); cat(nrow(rows), all(sapply(rows[c{tuple(NUMBERS)}], is.numeric)))"
        self.assertEqual(self.call("Rscript", "-e", check).stdout.split(), ["3200", "TRUE"])


if __name__ == "__main__":
    unittest.main()
