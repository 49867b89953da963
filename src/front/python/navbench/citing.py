"""The references that a result rests on, and a paragraph of methods from its record."""
import math
import re
from pathlib import Path
from typing import Any

from ._core import InputError
from .results import QUERY, Results
from .specs import parameters_of
from .wording import counted, exact, listed

ENTRIES = {
    entry[entry.index("{") + 1 : entry.index(",")]: entry
    for entry in (Path(__file__).parent / "references.bib").read_text().strip().split("\n\n")
}
ALGORITHMS = {
    "dijkstra": ["dijkstra1959"],
    "field": ["dijkstra1959"],
    "astar": ["hart1968"],
    "focal": ["pearl1982"],
    "ara": ["likhachev2003"],
    "cpd": ["botea2011", "strasser2014", "chiari2019"],
    "anya": ["harabor2016"],
    "pra": ["sturtevant2005"],
    "dstar": ["koenig2002"],
    "lrta": ["koenig2009"],
    "rtaa": ["koenig2006"],
    "tba": ["bjornsson2009"],
    "ta": ["demyen2006"],
    "tra": ["demyen2006"],
    "alt": ["goldberg2005"],
    "jps": ["harabor2011", "harabor2014"],
    "jps+": ["harabor2014"],
    "jpsw": ["carlson2023"],
    "bidirectional": ["sadhukhan2013", "alcazar2020"],
    "theta": ["nash2007"],
    "polyanya": ["cui2017"],
    "hub": ["du2023"],
    "hpa": ["botea2004"],
    "subgoal": ["uras2013", "harabor2019"],
    "detour": ["recast"],
    "voronoi": ["odunlaing1985"],
    "tangent": ["chew1985"],
}
MOVING_AI = "bg512 bgmaps wc3maps wc3maps512 dao da2 sc1 street cities maze mazes random room rooms".split()
SETS = {**dict.fromkeys(MOVING_AI, ["sturtevant2012"]), "mapf": ["stern2019"]}
MOVES = {
    "8": "eight moves without corner cutting",
    "8-cut": "eight moves, of which a diagonal needs one free cell beside it",
    "8-any": "eight moves, of which a diagonal needs no free cell beside it",
    "4": "four moves",
    "6": "the six moves of hexagons",
}


def references_of(spec: str) -> list[str]:
    name, parameters = spec.split(":")[0], parameters_of(spec)
    weighted = name == "astar" and not re.fullmatch(r"0\.?\d*|1\.?0*", parameters["w"])
    lazy = name == "theta" and parameters["lazy"] == "true"
    on_graph = (
        {"ch": ["geisberger2008"], "hub": ["akiba2013"]}.get(parameters["index"], []) if name == "subgoal" else []
    )
    return ALGORITHMS.get(name, []) + ["pohl1970"] * weighted + ["nash2010"] * lazy + on_graph


def bibtex(results: Results) -> str:
    """A benchmark set is known by the name of its folder."""
    keys = [key for spec in results.algorithms for key in references_of(spec)]
    keys += [key for name in results.rows.set.unique() for key in SETS.get(name, [])]
    return "".join(f"{ENTRIES[key]}\n\n" for key in dict.fromkeys(keys))


def as_latex(text: str) -> str:
    special = {letter: f"\\texttt{{\\char{ord(letter)}}}" for letter in "\\~^<>|"}
    special |= {"$": r"$\$$", **{letter: "\\" + letter for letter in "&%#_{}"}}
    return "".join(special.get(letter, letter) for letter in text).replace("--", "-{}-")


def cite_in_latex(keys: list[str]) -> str:
    return f"~\\cite{{{','.join(keys)}}}"


def cite_in_text(keys: list[str]) -> str:
    return f" [{', '.join(keys)}]"


def describe_rule(meta: dict[str, Any], has_grid: bool, has_plane: bool) -> list[str]:
    rule = meta["options"]
    sentences = []
    if has_grid:
        diagonal = "the square root of 2" if rule["diagonal_cost"] == math.sqrt(2) else rule["diagonal_cost"]
        sentences.append(
            f"Grid paths use {MOVES[rule['moves']]}"
            + f", and a diagonal costs {diagonal}" * (rule["moves"] not in ("4", "6"))
            + "."
        )
    if has_plane:
        sentences.append(f"Any-angle paths on grid maps join the {rule['endpoints']}s of cells.")
    if rule["costs"] == "values":
        sentences.append(f"Each cell has its own cost, under the step rule {rule['step_cost']}.")
    elif rule["costs"]:
        sentences.append(f"The terrain costs are {rule['costs']}, under the step rule {rule['step_cost']}.")
    if rule["terrain"] != "standard":
        sentences.append({"hog": "Trees can be walked.", "land": "Only land can be walked."}[rule["terrain"]])
    if rule["cell_size"]:
        sentences.append(f"Polygon maps were rasterised with cells of size {exact(rule['cell_size'])}.")
    if rule.get("sight"):
        sentences.append(f"The map was unknown, and the agent saw the cells within {rule['sight']} of it in x and y.")
    if rule["radii"] != [0]:
        sentences.append(f"The agent is a disc of radius {listed(list(map(exact, rule['radii'])))}.")
    return sentences


def describe_timing(meta: dict[str, Any], is_changing: bool) -> list[str]:
    options = meta["options"]
    passes = "once" if options["repeat"] == 1 else f"{options['repeat']} times, of which we report the median"
    if meta.get("max_passes", 0) > options["repeat"]:
        passes = f"up to {meta['max_passes']} times, as needed to rank the algorithms, of which we report the median"
    warmup = (
        f"After {counted(options['warmup'], 'untimed pass', 'untimed passes')}, each" if options["warmup"] else "Each"
    )
    commit = meta["commit"][:12] + ", modified" * meta["commit"].endswith("-dirty")
    optimised = " ".join(flag for flag in meta["flags"].split() if re.match(r"-O|-march|-fsanitize", flag))
    sentences = [
        f"We used navbench {meta['version']} (commit {commit}), "
        f"compiled by {meta['compiler']}{f' with {optimised}' * bool(optimised)}, on {meta['cpu']} with "
        f"{counted(meta.get('jobs', 1), 'measuring thread', 'measuring threads')}.",
        f"{warmup} query was timed {passes}, in an order shuffled with seed {options['seed']}.",
        "A time runs from the coordinates to the full path, and leaves out the building of indexes.",
    ]
    if options["timeout"]:
        sentences.append(f"A search was stopped after {options['timeout']:g} s.")
    if is_changing:
        how = "built again" if options["update"] == "rebuild" else "updated in place where possible"
        sentences.append(f"After an edit, indexes were {how}; speed-ups include that time.")
    if options.get("edit_every"):
        sentences.append(f"That time was weighed to one edit in {options['edit_every']:,} queries.")
    return sentences


def methods_of_run(results: Results, files: list[int], names: dict[str, str], in_latex: bool) -> str:
    meta, rows = results.metas[files[0]], results.rows[results.rows.part.isin(files)]
    options = meta["options"]

    def plain(text: str) -> str:
        return as_latex(text) if in_latex else text

    def cited(text: str, keys: list[str]) -> str:
        return plain(text) + ((cite_in_latex if in_latex else cite_in_text)(keys) if keys else "")

    algorithms = [cited(names.get(spec, spec), references_of(spec)) for spec in rows.algorithm.unique()]
    sets = [cited(name, SETS.get(name, [])) for name in rows.set.unique()]
    queries = counted(len(rows.drop_duplicates(QUERY)), "query", "queries")
    maps = counted(len(rows.drop_duplicates(["set", "map"])), "map", "maps")
    sentences = []
    if options["every"] > 1:
        sentences.append(f"We took one in every {options['every']} queries of each scenario.")
    if options["buckets"]:
        sentences.append(f"We took the buckets {options['buckets']}.")
    sentences += describe_rule(meta, (rows.model == "grid").any(), (rows.model == "plane").any())
    sentences += describe_timing(meta, rows.update_ns.notna().any())
    sentences += [
        f"{names.get(spec, spec)} was timed by its own clock." for spec in rows[rows.clock == "own"].algorithm.unique()
    ]
    if warnings := sum(len(results.metas[file].get("timing_warnings", [])) for file in files):
        sentences.append(f"navbench gave {counted(warnings, 'warning', 'warnings')} about these timings.")
    described = Results([results.parts[file] for file in files])
    sentences += [f"Note that {caveat}." for caveat in described.caveats] + described.native.remarks()
    counts = rows.status.value_counts()
    optimum = " and compared with the optimum of its own model" * bool(options["optimum"])
    sentences.append(
        f"Each path was checked against the map{optimum}. Of {len(rows):,} answers, {counts.get('wrong', 0):,} were "
        f"wrong, {counts.get('limit', 0):,} reached a limit, and {counts.get('unsupported', 0):,} were unsupported."
    )
    source = f"the benchmark set{'s' * (len(sets) > 1)} {listed(sets)}"
    opening = f"We ran {listed(algorithms)} on {queries} on {maps} from {source}."
    return " ".join([opening, *map(plain, sentences)])


def methods(results: Results, names: dict[str, str], in_latex: bool) -> list[str]:
    """A paragraph for each group of files that were made in the same way. It needs their records."""
    groups: dict[str, list[int]] = {}
    for number, part in enumerate(results.parts):
        try:
            way = {**part.meta["options"], "algorithms": None}, describe_timing(part.meta, False)
        except KeyError as error:
            raise InputError(
                f"{part.name}: it has no record of a run; give a file that 'navbench run -o' wrote"
            ) from error
        if (results.rows.part == number).any():
            groups.setdefault(str(way), []).append(number)
    return [methods_of_run(results, files, names, in_latex) for files in groups.values()]
