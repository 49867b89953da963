"""Every command in the docs runs, and every link leads somewhere."""
import re
import unittest

from support import NAVBENCH, ROOT, ScratchTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "results" / "README.md"]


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

    def test_the_new_algorithm_compiles(self):
        page = (ROOT / "docs" / "adding-an-algorithm.md").read_text()
        (self.folder / "greedy.cpp").write_text(re.search(r"```cpp\n(.*?)```", page, re.DOTALL)[1])
        self.call("c++", "-std=c++20", "-fsyntax-only", f"-I{ROOT / 'src'}", "greedy.cpp")

    def test_commands(self):
        """Those in `sh` blocks. Ones in `shell` blocks are long, or need a network or a cluster."""
        self.call("cp", "-r", ROOT / "maps", ROOT / "scenarios", ROOT / "examples", ".")
        (self.folder / "scripts").symlink_to(ROOT / "scripts")
        (self.folder / "build").mkdir()
        (self.folder / "build" / "navbench").symlink_to(NAVBENCH)
        blocks = [block for page in PAGES for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)]
        self.assertGreater(len(blocks), 10)
        for block in blocks:
            with self.subTest(block):
                self.call("bash", "-ec", block)


if __name__ == "__main__":
    unittest.main()
