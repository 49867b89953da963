"""The wheel, built from the objects that build/ has already, and tried in a new environment away from the checkout."""
import os
import sys
import unittest
from pathlib import Path

from support import NAVBENCH, ROOT, ScratchTest

BUILD = Path(NAVBENCH).parent
PROGRAM = """import sys, navbench
assert navbench.__file__.startswith(sys.prefix), navbench.__file__
rows = navbench.run(every=50)
navbench.plot(rows, kind="speedup").savefig("speedup.pdf")
navbench.report(rows, "report.html", queries=1)
print(navbench.record(rows)["meta"]["inputs"][0]["path"].startswith(sys.prefix), navbench.cite(rows))"""


def objects():
    return {file: file.stat().st_mtime_ns for file in BUILD.rglob("*.o") if "CompilerId" not in str(file)}


class Wheel(ScratchTest):
    def build_wheel(self):
        """pip configures the folder in its own way, so the settings are put back afterwards."""
        cache = BUILD / "CMakeCache.txt"
        settings = cache.read_text()
        self.addCleanup(self.call, "cmake", BUILD)
        self.addCleanup(cache.write_text, settings)
        self.addCleanup((BUILD / ".skbuild-info.json").unlink, missing_ok=True)
        generator = settings.partition("\nCMAKE_GENERATOR:INTERNAL=")[2].partition("\n")[0]
        pip = [sys.executable, "-m", "pip", "wheel", "--no-index", "--no-deps", "--no-build-isolation", ROOT]
        backend = os.environ.get("NAVBENCH_BUILD_BACKEND", "")
        self.call(*pip, SKBUILD_BUILD_DIR=str(BUILD), CMAKE_GENERATOR=generator, PYTHONPATH=backend)
        return next(self.folder.glob("navbench-*.whl"))

    def test_it_runs_plots_reports_and_cites(self):
        before = objects()
        wheel = self.build_wheel()
        self.assertEqual([file.name for file, time in objects().items() if before.get(file) != time], [])

        # numpy, pandas and matplotlib are the system's, so that this needs no network.
        self.call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "env")
        self.call("env/bin/python", "-m", "pip", "install", "--no-index", "--ignore-installed", "--no-deps", wheel)
        self.call("env/bin/python", "-m", "pip", "install", "--no-index", "--dry-run", wheel)
        alone = ["env", "-u", "NAVBENCH", "-u", "PYTHONPATH"]
        self.assertRegex(self.call(*alone, "env/bin/python", "-c", PROGRAM).stdout, r"^True @article{\w+,")
        self.assertTrue((self.folder / "speedup.pdf").read_bytes().startswith(b"%PDF"))
        self.assertIn("<button data-query", (self.folder / "report.html").read_text())

        self.call("env/bin/navbench", "run", "--every", 50, "--repeat", 1, "-o", "r.csv")
        self.assertIn(str(self.folder / "env"), (self.folder / "r.meta.json").read_text())
        self.call(*alone, "env/bin/navbench-plot", "r.csv", "--kind", "time")
        self.assertTrue((self.folder / "plots" / "time.pdf").exists())


if __name__ == "__main__":
    unittest.main()
