"""An include against the direction of the folders is caught."""
import shutil
import subprocess
import sys
import unittest

from support import ROOT, ScratchTest


class Includes(ScratchTest):
    def check(self, file="core/base/text.hpp", addition=""):
        source = self.folder / "src"
        shutil.copytree(ROOT / "src", source, dirs_exist_ok=True)
        with (source / file).open("a") as text:
            text.write(addition)
        command = [sys.executable, ROOT / "scripts" / "check_includes.py", source]
        return subprocess.run(command, capture_output=True, text=True)

    def test_the_sources_pass(self):
        result = self.check()
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_wrong_ways_fail(self):
        for file, addition, message in [
            ("lab/check/checker.cpp", '#include "core/search/planner.hpp"', "lab/check does not link core/search"),
            ("core/world/world.hpp", '#include "../../engine/map.hpp"', "core/world does not link engine"),
            ("engine/map.hpp", '#include "lab/results/row.hpp"', "engine does not link lab/results"),
            ("front/api/navbench.cpp", '#include "lab/check/checker.hpp"', "front/api does not link lab/check"),
            ("algorithms/grid/pra/pra.cpp", "#include <algorithms/registry.hpp>", "does not link algorithms,"),
            ("core/navmesh/mesh.cpp", "#include <CGAL/version.h>", "only core/navmesh/cgal may"),
            ("CMakeLists.txt", "navbench_folder(one LINKS two)\nnavbench_folder(two LINKS one)", "not above it"),
        ]:
            with self.subTest(addition):
                result = self.check(file, addition)
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stderr)


if __name__ == "__main__":
    unittest.main()
