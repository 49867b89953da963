"""Every command in the docs runs, and every link leads somewhere."""
import os
import re
import sys
import unittest
from pathlib import Path

from support import NAVBENCH, ROOT, ScratchTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "results" / "README.md"]
WITH_MODULE = {
    "PYTHONPATH": str(Path(NAVBENCH).parent / "python"),
    "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
}


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Docs(ScratchTest):
    def test_links(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                file = page.parent / target if target else page
                self.assertTrue(
                    file.exists() and (not anchor or anchor in anchors_of(file)), f"{page.name}: {target}#{anchor}"
                )

    def test_the_measured_tables_are_the_stored_ones(self):
        self.script("doc_tables", "--check")

    def test_the_new_algorithm_compiles(self):
        page = (ROOT / "docs" / "adding-an-algorithm.md").read_text()
        (self.folder / "greedy.cpp").write_text(re.search(r"```cpp\n(.*?)```", page, re.DOTALL)[1])
        self.call("c++", "-std=c++20", "-fsyntax-only", f"-I{ROOT / 'src'}", "greedy.cpp")

    def test_commands(self):
        """Those in `sh` blocks. Ones in `shell` blocks are long, or need a network or a cluster."""
        self.call("cp", "-r", ROOT / "maps", ROOT / "scenarios", ROOT / "examples", ROOT / "include", ".")
        (self.folder / "scripts").symlink_to(ROOT / "scripts")
        (self.folder / "build").mkdir()
        (self.folder / "build" / "navbench").symlink_to(NAVBENCH)
        blocks = [block for page in PAGES for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)]
        self.assertGreater(len(blocks), 10)
        for block in blocks:
            with self.subTest(block):
                self.call("bash", "-ec", block, **WITH_MODULE)

    def test_python(self):
        """The blocks of a page make one program."""
        self.call("cp", "-r", ROOT / "maps", ROOT / "scenarios", ROOT / "examples", ".")
        programs = ["".join(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)) for page in PAGES]
        self.assertTrue(any(programs))
        for program in filter(None, programs):
            self.call(sys.executable, "-c", program, **WITH_MODULE)


if __name__ == "__main__":
    unittest.main()
