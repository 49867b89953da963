"""No script writes over a file that it, or the run behind its results, has read."""
import contextlib
import io
import os
import shutil
import sys
import unittest
from pathlib import Path
from unittest import mock

from support import NAVBENCH, ROOT, ScratchTest

import navbench
from navbench.commands import plot, report, slurm

RUN_INPUTS = ["suite.json", "robot.scen", "robot.yaml", "robot.pgm"]
RESULT_INPUTS = ["r.csv", "r.meta.json", *RUN_INPUTS]


class Outputs(ScratchTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(self.folder)
        for name in ("robot.yaml", "robot.pgm"):
            shutil.copy(ROOT / "examples" / "maps" / name, name)
        Path("sub").mkdir()
        Path("suite.json").write_text('{"scenarios": "robot.scen", "algorithms": ["astar"], "repeat": 1}')
        self.call(NAVBENCH, "generate", "scenario", "robot.yaml", "--buckets", 1, "--per-bucket", 2, "-o", "robot.scen")
        self.call(NAVBENCH, "run", "suite.json", "-o", "r.csv")
        self.before = {name: Path(name).read_bytes() for name in RESULT_INPUTS}

    def aims(self, name, alias):
        """Names for the input. The links are called `alias`."""
        yield from (name, f"sub/../{name}", f"new/../{name}", str(self.folder / name))
        for link in (os.symlink, os.link):
            link(self.folder / name, alias)
            yield alias
            os.unlink(alias)

    def check_inputs(self):
        self.assertEqual({name: Path(name).read_bytes() for name in RESULT_INPUTS}, self.before)

    def check_refused(self, script, *arguments, cause="input"):
        """In this process, which has loaded matplotlib already."""
        said = io.StringIO()
        with self.subTest(arguments), mock.patch.object(sys, "argv", ["script", *arguments]):
            with contextlib.redirect_stderr(said), self.assertRaises(SystemExit) as caught:
                script.main()
            self.assertEqual(caught.exception.code, 2)
            self.assertRegex(said.getvalue(), cause)
            self.check_inputs()

    def test_the_report(self):
        for name in RESULT_INPUTS:
            for aim in self.aims(name, "link.html"):
                self.check_refused(report, "r.csv", "--queries", "0", "-o", aim)

    def test_a_report_of_rows_in_memory_from_another_folder(self):
        rows = navbench.run("suite.json", out="own.csv")
        os.chdir("sub")
        for name in ("own.csv", "own.meta.json", *RUN_INPUTS):
            self.assertRaisesRegex(navbench.InputError, "input", navbench.report, rows, f"../{name}")

    def test_plots(self):
        for name in RESULT_INPUTS:
            for link, extension in ((os.symlink, "csv"), (os.link, "svg")):
                link(self.folder / name, f"sub/time.{extension}")
                self.check_refused(plot, "r.csv", "--kind", "time", "--format", extension, "-o", "sub")
                os.unlink(f"sub/time.{extension}")
        shutil.copy("r.csv", "time.csv")
        for folder in (".", "sub/..", "new/.."):
            self.check_refused(plot, "time.csv", "--kind", "time", "--format", "csv", "-o", folder)
        self.assertEqual(Path("time.csv").read_bytes(), self.before["r.csv"])

    def test_slurm(self):
        for name in ("sbatch", "scontrol", "squeue"):
            Path("sub", name).symlink_to(ROOT / "tests" / "scripts" / "mock_slurm.py")
        with mock.patch.dict(os.environ, PATH=f"{self.folder / 'sub'}:{os.environ['PATH']}", MOCK_QUEUE="queue"):
            for name in RUN_INPUTS:
                for aim in self.aims(name, "link.csv"):
                    self.check_refused(slurm, "suite.json", "--shards", "1", "-o", aim, cause="input|-o ends in")
            Path("out.shards").mkdir()
            for own in ("0.csv", "0.log", "merge.log", "shards-from-0.sh"):
                Path("out.shards", own).symlink_to("../suite.json")
                self.check_refused(slurm, "suite.json", "--shards", "1", "-o", "out.csv")
                Path("out.shards", own).unlink()
        self.assertFalse(Path("queue").exists() and Path("queue").read_text() != "[]")

    def test_the_page_of_claims(self):
        for name in RUN_INPUTS:
            for link in (os.symlink, os.link):
                link(self.folder / name, "sub/README.md")
                self.assertIn("input", self.script("claims", "--data", ".", "--out", "sub/../sub", code=2).stderr)
                os.unlink("sub/README.md")
        self.check_inputs()

    def test_a_run_on_a_map_in_memory(self):
        os.symlink("robot.pgm", "link.csv")
        self.assertRaisesRegex(navbench.InputError, "input", navbench.run, navbench.Map("robot.yaml"), out="link.csv")
        self.check_inputs()

    def test_pictures(self):
        world = navbench.Map("robot.yaml")
        route = navbench.Pathfinder(world).find_path((-3.0, 1.0), (3.2, -1.0))
        replay = navbench.replay("robot.scen", 0, "astar")
        for picture, names in (
            (world.draw(), RUN_INPUTS[2:]),
            (route.draw(), RUN_INPUTS[2:]),
            (replay, RUN_INPUTS[1:]),
        ):
            for name in names:
                for aim in self.aims(name, "link.svg"):
                    self.assertRaisesRegex(navbench.InputError, "input", picture.save, aim)
            picture.save("own.svg")
            self.assertEqual(Path("own.svg").read_text(), picture.svg)
        self.check_inputs()


if __name__ == "__main__":
    unittest.main()
