import functools
import http.server
import os
import shutil
import threading
import unittest
import zipfile
from pathlib import Path

from support import NAVBENCH, ROOT, ScratchTest

MAPS = "nathansttt/hog2/70842df4bb970ebba86c2c252c7fe7f7212fe909/maps"
SCENARIOS = "xiangzebo/Polyanya/14a95d3b63ae7251e1e5d6f42b34f276e3d3f5c7/scenarios/movingai"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Downloads(ScratchTest):
    def setUp(self):
        super().setUp()
        self.site = self.folder / "site"
        self.site.mkdir()
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=self.site))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}"

    def download(self, name, code=0):
        return self.call(
            ROOT / "scripts" / "download.sh",
            name,
            self.folder / "data",
            code=code,
            no_proxy="127.0.0.1",
            NAVBENCH_GITHUB_URL=self.url,
            NAVBENCH_MOVINGAI_URL=self.url,
        ).stderr

    def publish(self, name, scenario_archives=("scen",)):
        (self.site / name).mkdir()
        with zipfile.ZipFile(self.site / name / f"{name}-map.zip", "w") as archive:
            archive.write(ROOT / "tests" / "cases" / "ring.map", "inner/ring.map")
        for kind in scenario_archives:
            with zipfile.ZipFile(self.site / name / f"{name}-{kind}.zip", "w") as archive:
                archive.write(ROOT / "tests" / "cases" / "ring.map.scen", f"{kind}/ring-{kind}-1.scen")

    def test_a_moving_ai_set_can_be_run(self):
        self.publish("toy")
        message = self.download("toy")
        self.assertIn("Sturtevant", message)
        self.assertNotIn("Warning", message)
        self.assertIn("proven answers match", self.call(NAVBENCH, "run", "data/movingai", "--strict").stderr)

    def test_mapf_has_two_archives_of_scenarios(self):
        self.publish("mapf", ["scen-random", "scen-even"])
        self.download("mapf")
        scenarios = self.folder / "data" / "movingai" / "scenarios" / "mapf"
        self.assertEqual(sorted(os.listdir(scenarios)), ["ring-scen-even-1.scen", "ring-scen-random-1.scen"])
        self.assertIn("proven answers match", self.call(NAVBENCH, "run", scenarios, "--strict").stderr)

    def test_the_scaled_warcraft_maps_come_with_a_warning(self):
        self.publish("wc3maps512")
        self.assertRegex(self.download("wc3maps512"), "(?s)Warning: .*cliffs.*download.sh paper")
        self.assertTrue((self.folder / "data" / "movingai" / "maps" / "wc3maps512" / "ring.map").exists())

    def test_a_failure_leaves_nothing(self):
        self.assertIn("cannot fetch", self.download("toy", code=2))
        (self.site / "toy").mkdir()
        (self.site / "toy" / "toy-map.zip").write_text("<html>Moved</html>")
        self.assertIn("no zip archive", self.download("toy", code=2))
        (self.site / MAPS / "bgmaps").mkdir(parents=True)
        first = (ROOT / "scripts" / "paper.sha256").read_text().split()[1]
        (self.site / MAPS / first.removeprefix("maps/")).write_text("another map")
        self.assertIn("wrong checksum", self.download("paper", code=2))
        self.assertEqual([file for file in (self.folder / "data").rglob("*") if file.is_file()], [])

    @unittest.skipUnless("NAVBENCH_DATA" in os.environ, "NAVBENCH_DATA is not set")
    def test_the_paper_set_is_fetched_once(self):
        paper = Path(os.environ["NAVBENCH_DATA"]).resolve() / "paper"
        for link, target in (
            (MAPS, "maps"),
            (f"{SCENARIOS}/bgmaps", "scenarios/bgmaps"),
            (f"{SCENARIOS}/wc3", "scenarios/wc3maps"),
        ):
            (self.site / link).parent.mkdir(parents=True, exist_ok=True)
            (self.site / link).symlink_to(paper / target)
        self.download("paper")
        self.call("diff", "-r", "-x", "CREDIT.txt", paper, "data/paper")
        shutil.rmtree(self.site)
        self.download("paper")


if __name__ == "__main__":
    unittest.main()
