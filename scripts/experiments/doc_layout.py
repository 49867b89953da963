"""How the stored figures stand in the tables of docs/."""
import math
import re
import textwrap
from collections.abc import Sequence
from typing import Any

# The guarantee, the radii, and whom to credit.
ALGORITHMS = {
    "dijkstra": ("optimal", "any", "Dijkstra, 1959"),
    "astar": ("optimal", "any", "Hart, Nilsson and Raphael, 1968"),
    "bidirectional": ("optimal", "any", "Sadhukhan, 2013"),
    "field": ("optimal", "any", "Common in game engines"),
    "dfs": ("some path", "any", ""),
    "focal": ("within a factor", "any", "Pearl and Kim, 1982"),
    "ara": ("optimal in the end", "any", "Likhachev, Gordon and Thrun, 2003"),
    "pra": ("near-optimal", "any", "Sturtevant and Buro, 2005"),
    "hpa": ("near-optimal", "any", "Botea, Müller and Schaeffer, 2004"),
    "alt": ("optimal", "any", "Goldberg and Harrelson, 2005"),
    "jps": ("optimal", "any", "Harabor and Grastien, 2011 and 2014"),
    "jps+": ("optimal", "any", "Harabor and Grastien, 2014"),
    "jpsw": ("optimal", "any", "Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, 2023"),
    "subgoal": ("optimal", "any", "Uras, Koenig and Hernández, 2013"),
    "subgoal:index=ch": ("optimal", "any", "Geisberger, Sanders, Schultes and Delling, 2008"),
    "subgoal:index=hub": ("optimal", "any", "Akiba, Iwata and Yoshida, 2013"),
    "ta": ("optimal where proven", "any", "Demyen and Buro, 2006"),
    "tra": ("optimal where proven", "any", "Demyen and Buro, 2006"),
    "tra:f=1": ("the first path", "any", "Demyen and Buro, 2006"),
    "midpoint": ("shortest in one channel", "any", "Common in game engines"),
    "detour": ("shortest in one channel", "any", "Mononen's library Recast Navigation"),
    "theta": ("near-optimal", "0", "Nash, Daniel, Koenig and Felner, 2007"),
    "theta:lazy=true": ("near-optimal", "0", "Nash, Koenig and Tovey, 2010"),
    "theta:vertices=centers": ("near-optimal", "0", "Nash, Daniel, Koenig and Felner, 2007"),
    "voronoi": ("keeps from the walls", "any", "Ó'Dúnlaing and Yap, 1985"),
    "anya": ("optimal", "0", "Harabor, Grastien, Öz and Aksakalli, 2016"),
    "polyanya": ("optimal", "0", "Cui, Harabor and Grastien, 2017"),
    "tangent": ("optimal", "any", "Chew, 1985"),
    "hub": ("optimal", "0", "Du, Shen and Cheema, 2023"),
}
WITHOUT_FILTER = "polyanya:filter=false"

# The folder, and which of its queries are run, so that each family has 100 to 140.
FAMILIES = {
    "Dragon Age": ("dao", 20),
    "StarCraft": ("sc1", 40),
    "City": ("cities", 8),
    "Rooms": ("rooms", 16),
    "Maze": ("mazes", 100),
    "Random": ("random", 16),
}
COLUMNS = {
    "mean_us": ("Query, µs", ",.1f"),
    "mean_expanded": ("Expanded", ",.0f"),
    "mean_excess_percent": ("Excess, %", ",.2f"),
    "build_ms": ("Build, ms", ",.0f"),
    "index_mb": ("Index, MB", ",.1f"),
}
Run = dict[str, Any]


def table(lines: Sequence[Sequence[str]]) -> str:
    """The first line has the titles."""
    rules = ["--:" if all(re.match(r"[-\d]|$", cell) for cell in cells) else "---" for _, *cells in zip(*lines)]
    titles, *rows = ("| " + " | ".join(line) + " |" for line in lines)
    return "\n".join([titles, f"|{'|'.join(rules)}|", *rows])


def sentence(text: str) -> str:
    return textwrap.fill(text, 120, break_on_hyphens=False)


def cell(run: Run, spec: str, key: str) -> str:
    value = run["algorithms"].get(spec, {}).get(key)
    return "" if value is None else format(value, COLUMNS[key][1])


def ratio(run: Run, spec: str, other: str, key: str = "mean_us") -> float:
    return float(run["algorithms"][spec][key] / run["algorithms"][other][key])


def queries_of(run: Run) -> str:
    return f"{run['algorithms']['astar']['compared']:,}"


def with_sample(run: Run, text: str) -> str:
    return f"The sample is {queries_of(run)} queries on {run['maps']} maps (`--every {run['every']}`).\n\n{text}"


def games(run: Run) -> str:
    keys = [key for key in COLUMNS if key != "mean_expanded"]
    lines = [["Algorithm", "Model", "Guarantee", "Radius", *(COLUMNS[key][0] for key in keys), "Paper"]]
    for spec, (guarantee, radius, paper) in ALGORITHMS.items():
        figures = [cell(run, spec, key) for key in keys]
        lines.append([f"`{spec}`", run["algorithms"][spec]["model"], guarantee, radius, *figures, paper])
    return with_sample(run, table(lines))


def under_rule(run: Run) -> str:
    rows = [[f"`{spec}`", *(cell(run, spec, key) for key in COLUMNS)] for spec in run["algorithms"]]
    return with_sample(run, table([["Algorithm", *(title for title, _ in COLUMNS.values())], *rows]))


def by_family(runs: dict[str, Run], *keys: str) -> str:
    """An algorithm whose figures are all zero is left out."""
    lines = [[" / ".join(COLUMNS[key][0] for key in keys), *FAMILIES]]
    for spec in ALGORITHMS:
        cells = [" / ".join(filter(None, (cell(runs[family], spec, key) for key in keys))) for family in FAMILIES]
        if re.search("[1-9]", "".join(cells)):
            lines.append([f"`{spec}`", *cells])
    if keys == ("mean_us",):
        lines.append(["Queries", *(queries_of(runs[family]) for family in FAMILIES)])
    return table(lines)


def flow_field(runs: dict[str, Run]) -> str:
    usual, costs, four = (math.ceil(ratio(runs[name], "field", "astar")) for name in ("games", "costs", "four moves"))
    return f"That takes {usual} units under the default rule, {costs} with terrain costs, and {four} with four moves."


def polyanya_filter(runs: dict[str, Run]) -> str:
    chosen = [runs[name] for name in ("games", *FAMILIES)]
    lines = [["With the filter, over without", "Game maps", *FAMILIES]]
    for title, key in (("Expansions", "mean_expanded"), ("Time", "mean_us")):
        lines.append([title, *(f"{ratio(run, 'polyanya', WITHOUT_FILTER, key):.2f}" for run in chosen)])
    return table(lines)


def plugin(run: Run) -> str:
    astar, jps = (ratio(run, f"plugin:inner={spec}", spec) for spec in ("astar", "jps"))
    return f"As a plug-in, `astar` takes {astar:.2f} times as long, and `jps` {jps:.2f} times."


def updates(runs: dict[str, Run]) -> str:
    lines = [["Algorithm", "In place, µs an edit", "Rebuilt, µs an edit"]]
    for spec in runs["in-place"]["algorithms"]:
        times = (runs[mode]["algorithms"][spec]["update_per_edit_us"] for mode in ("in-place", "rebuild"))
        lines.append([f"`{spec}`", *(f"{time:,.0f}" for time in times)])
    return table(lines)


def all_tables(
    measured: dict[str, Any], peers: dict[str, Any], floors: list[list[str]], agents: dict[str, Any]
) -> dict[str, str]:
    runs = measured["runs"]
    machine = (
        "They were measured with navbench {version} (commit {commit:.7}), compiled by {compiler}, on {cores} cores "
    )
    return {
        "machine": sentence((machine + "of the processor {cpu}.").format(**measured["machine"])),
        "games": games(runs["games"]),
        "family-times": by_family(runs, "mean_us"),
        "family-indexes": by_family(runs, "build_ms", "index_mb"),
        "family-excess": by_family(runs, "mean_excess_percent"),
        "costs": under_rule(runs["costs"]),
        "four-moves": under_rule(runs["four moves"]),
        "flow-field": flow_field(runs),
        "polyanya-filter": polyanya_filter(runs),
        "plugin": plugin(runs["plug-in"]),
        "updates": updates(runs),
        "floors": table(floors),
        **{name: table(lines) for name, lines in agents.items()},
        "crowds": table(measured["crowds"]),
        **{f"python-{name}": table(lines) for name, lines in measured["python"].items()},
        "peers-machine": sentence(peers["machine"]),
        **{f"peers-{name}": table(lines) for name, lines in peers["tables"].items()},
    }
