"""The .deb and `cmake --install`, each moved to a folder of its own."""
import csv
import unittest

from support import ROOT, ScratchTest

COMPLETE = (
    """source "$0"; COMP_WORDS=(navbench "${@:2}"); COMP_CWORD=$(($# - 1)); _navbench "$1"; echo "${COMPREPLY[@]}" """
)


class Installed(ScratchTest):
    def check_prefix(self, prefix):
        program = prefix / "bin" / "navbench"
        self.assertRegex(self.call(program, "--version").stdout, r"navbench \d")
        self.call(program, "run", "--every", 10, "-o", "demo.csv")
        self.assertIn(str(prefix / "share" / "navbench" / "maps"), (self.folder / "demo.meta.json").read_text())
        self.call("env", "-u", "NAVBENCH", prefix / "bin" / "navbench-plot", "demo.csv", "--only", "time")
        self.call("env", "-u", "NAVBENCH", prefix / "bin" / "navbench-report", "demo.csv", "--queries", 1)
        self.assertTrue((self.folder / "plots" / "time.pdf").exists())
        self.assertNotIn("Not drawn", (self.folder / "report.html").read_text())
        self.assertIn(r"\-\-resume", (prefix / "share" / "man" / "man1" / "navbench.1").read_text())

        completion = prefix / "share" / "bash-completion" / "completions" / "navbench"
        for words, expected in (
            (["su"], "summary"),
            (["run", "--sh"], "--shard"),
            (["run", "-a", "astar,po"], "astar,polyanya"),
            (["run", "--terrain", "h"], "hog"),
            (["generate", "sc"], "scenario"),
        ):
            self.assertEqual(self.call("bash", "-c", COMPLETE, completion, program, *words).stdout.strip(), expected)

        self.call("cmake", "-S", ROOT / "examples" / "find_path", "-B", "example", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "example")
        (self.folder / "room.wkt").write_text("POLYGON ((0 0, 9 0, 9 9, 0 9))")
        self.assertEqual(self.call("example/find_path", "room.wkt", "tra", 1, 1, 4, 5).stdout, "length 5\n1 1\n4 5\n")

    def test_plugins_build_against_the_package(self):
        self.call("cmake", "--install", ROOT / "build", "--prefix", "prefix")
        self.call("cp", "-r", ROOT / "examples" / "plugin", "source")
        self.call("cmake", "-S", "source", "-B", "plugins", f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}")
        self.call("cmake", "--build", "plugins")
        specs = ",".join(f"plugin:lib=plugins/{name}.so" for name in ("weighted_astar", "wavefront", "wrapped"))
        self.call(
            "prefix/bin/navbench", "run", self.copy_cases("doors", "cliff"), "-a", specs, "--strict", "-o", "a.csv"
        )
        with (self.folder / "a.csv").open() as file:
            refused = {(row["algorithm"], row["map"]) for row in csv.DictReader(file) if row["status"] == "unsupported"}
        self.assertEqual(refused, {("plugin:lib=plugins/wrapped.so", "cliff.map")})

    def test_from_the_deb(self):
        self.call(ROOT / "scripts" / "install.sh", "--deb")
        self.call("dpkg-deb", "--extract", max((ROOT / "build").glob("navbench_*.deb")), "root")
        self.check_prefix(self.folder / "root" / "usr")

    def test_after_the_run_script(self):
        self.call(ROOT / "scripts" / "run.sh", "--dry-run")
        self.call("cmake", "--install", ROOT / "build", "--prefix", self.folder / "prefix")
        self.call("prefix/bin/navbench", "run", "-a", "jps", "--every", 100, "-o", "r.csv")
        self.assertIn("harabor", self.call("env", "-u", "NAVBENCH", "prefix/bin/navbench-cite", "r.csv").stdout)
        self.assertTrue((self.folder / "prefix" / "share" / "man" / "man1" / "navbench.1").exists())

    def test_from_cmake(self):
        self.call(ROOT / "scripts" / "install.sh", self.folder / "first")
        self.check_prefix((self.folder / "first").rename(self.folder / "moved"))


if __name__ == "__main__":
    unittest.main()
