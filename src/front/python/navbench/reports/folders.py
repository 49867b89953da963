"""A report is made to be passed on, so it names files without the folders of the machine that made them."""
import re
import shlex
from collections import Counter
from pathlib import Path

from ..results import Results

# Where a path may begin: not inside a word, a relative path or an address.
START = r"(?<![^\s=,'\"(\[])"


def absolute_paths_in(text: str) -> list[str]:
    """Of one argument or spec, in which a path may hold spaces."""
    return [text] if text.startswith("/") else re.findall(r"(?:=|^-\w)(/[^:,]+)", text)


def words_of(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError:
        return command.split()


class FolderRemover:
    def __init__(self, results: Results) -> None:
        self.specs = results.algorithms
        paths = [*results.inputs, *(Path(path) for spec in self.specs for path in absolute_paths_in(spec))]
        known = {str(folder) for path in paths if path.is_absolute() for folder in path.parents} - {"/"}

        # Only a folder that is known can be told from the words round it where its name holds a space.
        folders = [re.escape(folder) + "/" for folder in sorted(known, key=len, reverse=True) if " " in folder]
        self.pattern = re.compile(rf"{START}(?:{'|'.join([*folders, '/(?=[^ /]+/)'])})(?:[^\s/]*/)*")

    def __call__(self, text: str) -> str:
        return self.pattern.sub("", text)

    @staticmethod
    def in_word(word: str) -> str:
        for path in absolute_paths_in(word):
            word = word.replace(path, Path(path).name)
        return word

    def in_command(self, command: str) -> str:
        return shlex.join(map(self.in_word, words_of(command)))

    def names(self) -> dict[str, str]:
        """For the specs that hold a path. Those that differ only in their folders are numbered."""
        short = {spec: self.in_word(spec) for spec in self.specs}
        counts, seen = Counter(short.values()), Counter[str]()
        names = {}
        for spec, name in short.items():
            if name != spec:
                seen[name] += 1
                names[spec] = name + f" ({seen[name]})" * (counts[name] > 1)
        return names
