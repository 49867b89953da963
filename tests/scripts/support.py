import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NAVBENCH = os.environ.setdefault("NAVBENCH", str(ROOT / "build" / "navbench"))
PACKAGES = str(Path(NAVBENCH).parent / "python")
sys.path.insert(0, PACKAGES)

# Markup, mathematics, a formula and a shell's syntax in one.
ODD_NAME = "=<img src=x onerror=document.title=1> $a_{ & '$(touch hacked)\" %j"


def query_data(page):
    return json.loads(re.search('id="query-data">(.*?)</script>', page)[1])


class ScratchTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def call(self, *command, code=0, **environment):
        run = subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            capture_output=True,
            text=True,
            env={**os.environ, **environment},
            check=False,
            timeout=600,
        )
        self.assertEqual(run.returncode, code, run.stdout + run.stderr)
        return run

    def script(self, name, *arguments, **options):
        return self.call(sys.executable, "-B", ROOT / "scripts" / f"{name}.py", *arguments, **options)

    def change_rows(self, name, change):
        """Calls `change` with the rows of a CSV file, and writes them back."""
        with (self.folder / name).open(newline="") as file:
            rows = list(csv.DictReader(file))
        change(rows)
        with (self.folder / name).open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0], lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)

    def copy_cases(self, *names, into="cases"):
        (self.folder / into).mkdir(exist_ok=True)
        for name in names:
            for file in (ROOT / "tests" / "cases").glob(f"{name}.map*"):
                (self.folder / into / file.name).write_bytes(file.read_bytes())
        return self.folder / into
