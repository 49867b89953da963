"""The page of results, in Markdown."""
from experiments.findings import VERSIONS, Finding, as_code, markdown_figures, markdown_table
from experiments.lab import Lab
from navbench.results import Results

MEMORY_CAP_MB = 48  # the default of ta and tra

INTRODUCTION = """# The published claims, tested

This page and every number on it were written by `{command}`.
[How this page was made](#how-this-page-was-made) names the commit, the machine, the samples and the commands.

Claims 1 to 8 are from a bachelor's thesis: Emil Keränen, "Pathfinding algorithms in video games" (University of
Jyväskylä, 2018). It takes claims 1 to 5 and 7 from Demyen and Buro (2006). Claims 9 and 10 are from accounts of the
PRA\\* and TRA\\* papers, and claim 11 is from the abstract of the HPA\\* paper. The papers' full texts were not at
hand, so every claim that is theirs is marked as second-hand.

Each claim is tested twice.

- **As published.** TA\\* and TRA\\* use their authors' bounds (`bounds=paper`). A\\*, Dijkstra's algorithm, PRA\\* and
  HPA\\* use a binary heap (`queue=heap`). This test gives the verdict on the claim.
- **As tuned here.** Every algorithm uses navbench's own bounds and queues. This test says what is true today.

Both tests run navbench's code, and not the authors' programs. One of the published bounds can lose the shortest path,
and navbench corrects it. The manual's page on the algorithms, `docs/algorithms.md`, lists this and the other departures
from the papers.

The paper set is {maps} maps from Baldur's Gate and Warcraft III. That it is the set of those papers is inferred, not
confirmed. Every answer was checked. Excess is length above the optimum of the algorithm's own model. In the figures by
path length, a line is the median, and the bands span the 25th to 75th and the 5th to 95th percentile.
"""

METHOD = """## How this page was made

The program was navbench {version}, at commit {commit}.
Its SHA-256 hash was `{program_sha256}`.
It was compiled by {compiler} with `{flags}`.
The machine had {cores} cores of the type {cpu}. Each run made one timed pass, with one job tied to one core.

Some runs take an evenly spaced sample: queries 0, N, 2N and so on of each scenario. Speed-ups and excess cover the
queries that every algorithm of the run solved. The exception is claim 5, which also counts the searches that were
capped before they had a path. TA\\* and TRA\\* stop at {memory} MB, and keep the best path that they have by then.

{runs}
{warnings}
In the commands, `PAPER_SET` and `OTHER_SET` stand for the folders of maps, and `WORK` for a scratch folder.

<details><summary>Every command, in order</summary>

```text
{commands}
```

</details>
"""


def section(number: int, finding: Finding) -> str:
    verdicts = "".join(
        f"**{version.title}: {outcome.verdict.lower()}.** {outcome.result}\n\n"
        for version, outcome in finding.outcomes.items()
    )
    return (
        f"## {number}. {finding.claim}\n\n{verdicts}{finding.rule}\n\n"
        f"{markdown_figures(finding.figures)}{finding.details}"
    )


def describe_run(name: str, results: Results) -> list[str]:
    rows = results.rows
    by_query = (rows.status == "ok").groupby([rows["set"], rows.scenario, rows["query"]]).all()
    on_triangles = rows.algorithm.str.match(r"tr?a(:|$)")
    at_memory_cap = on_triangles & (rows.status == "ok") & (rows.memory_bytes >= MEMORY_CAP_MB * 1e6)
    counts = [results.metas[0]["options"]["every"], len(by_query), by_query.sum(), len(rows)]
    return [f"`{name}`", *(f"{count:,}" for count in [*counts, (rows.status == "limit").sum(), at_memory_cap.sum()])]


def timing_warnings(lab: Lab) -> str:
    lines = [
        f"- In the run `{name}`: {warning}\n"
        for name, results in lab.runs.items()
        for warning in results.metas[0].get("timing_warnings", [])
    ]
    return "navbench gave these warnings on timing.\n\n" + "".join(lines) if lines else "No run warned of its timing.\n"


def method(lab: Lab) -> str:
    meta = lab.paper.metas[0]
    return METHOD.format(
        **{key: meta[key] for key in ("version", "compiler", "flags", "cores", "cpu", "program_sha256")},
        commit=as_code(meta["commit"]),
        memory=MEMORY_CAP_MB,
        runs=markdown_table(
            ["Run", "N", "Queries", "Solved by all", "Searches", "Capped with no path", "Capped with a path"],
            (describe_run(name, results) for name, results in lab.runs.items()),
        ),
        warnings=timing_warnings(lab),
        commands="\n".join(lab.commands),
    )


def write_page(lab: Lab, findings: list[Finding], last_section: str) -> str:
    options = " --quick" * lab.quick + " --data PAPER_SET" + " --other OTHER_SET" * (lab.other_set is not None)
    introduction = INTRODUCTION.format(command=f"scripts/reproduce.sh{options}", maps=lab.paper.rows["map"].nunique())
    overview = markdown_table(
        ["", "Claim", "Source", *(version.title for version in VERSIONS)],
        (
            [
                str(number),
                finding.claim,
                finding.source,
                *(f"**{outcome.verdict}.** {outcome.result}" for outcome in finding.outcomes.values()),
            ]
            for number, finding in enumerate(findings, 1)
        ),
        text_columns=5,
    )
    sections = [section(number, finding) for number, finding in enumerate(findings, 1)]
    return "\n".join([introduction, overview, *sections, last_section, method(lab)])
