import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NAVBENCH = os.environ.setdefault("NAVBENCH", str(ROOT / "build" / "navbench"))

# Markup, mathematics, a formula and a shell's syntax in one.
ODD_NAME = "=<img src=x onerror=document.title=1> $a_{ & '$(touch hacked)\" %j"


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

    def copy_cases(self, *names, into="cases"):
        (self.folder / into).mkdir(exist_ok=True)
        for name in names:
            for file in (ROOT / "tests" / "cases").glob(f"{name}.map*"):
                (self.folder / into / file.name).write_bytes(file.read_bytes())
        return self.folder / into
