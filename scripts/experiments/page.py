"""The pages of results, in Markdown."""
import re
from dataclasses import dataclass

from experiments.findings import Section, as_code, markdown_table, template
from experiments.lab import Lab
from navbench.results import Results

MEMORY_CAP_MB = 48  # the default of ta and tra


@dataclass
class Page:
    file: str
    title: str
    introduction: str
    sections: list[Section]

    def text(self) -> str:
        parts = [f"# {self.title}\n\n{self.introduction}", *(f"## {own.title}\n\n{own.text}" for own in self.sections)]
        return "\n".join(parts)

    def link_to(self, section: Section) -> str:
        return f"{self.file}#" + re.sub(r"[^\w -]", "", section.title.lower()).replace(" ", "-")


def describe_run(name: str, results: Results) -> list[str]:
    rows = results.rows
    by_query = (rows.status == "ok").groupby([rows["set"], rows.scenario, rows["query"]]).all()
    on_triangles = rows.algorithm.str.match(r"tr?a(:|$)")
    at_memory_cap = on_triangles & (rows.status == "ok") & (rows.memory_bytes >= MEMORY_CAP_MB * 1e6)
    options = results.metas[0]["options"]
    counts = [options["repeat"], options["every"], len(by_query), by_query.sum(), len(rows)]
    return [f"`{name}`", *(f"{count:,}" for count in [*counts, (rows.status == "limit").sum(), at_memory_cap.sum()])]


def timing_warnings(lab: Lab) -> str:
    lines = [
        f"- In the run `{name}`: {warning}\n"
        for name, results in lab.runs.items()
        for warning in results.metas[0].get("timing_warnings", [])
    ]
    return "navbench gave these warnings on timing.\n\n" + "".join(lines) if lines else "No run warned of its timing.\n"


def other_builds(lab: Lab, commit: str) -> str:
    """With --resume, some runs may be kept from another."""
    names: dict[str, list[str]] = {}
    for name, results in lab.runs.items():
        names.setdefault(results.metas[0]["commit"], []).append(as_code(name))
    return "".join(
        f"\nThese runs are from commit {as_code(other)}: {', '.join(own)}."
        for other, own in names.items()
        if other != commit
    )


def method(lab: Lab) -> str:
    meta = lab.runs["demyen"].metas[0]
    return template("method.txt").format(
        **{key: meta[key] for key in ("version", "compiler", "flags", "cores", "cpu", "program_sha256")},
        commit=as_code(meta["commit"]),
        other_builds=other_builds(lab, meta["commit"]),
        memory=MEMORY_CAP_MB,
        runs=markdown_table(
            ["Run", "Passes", "N", "Queries", "Solved by all", "Searches", "Capped with no path", "Capped with a path"],
            (describe_run(name, results) for name, results in lab.runs.items()),
        ),
        warnings=timing_warnings(lab),
        commands="\n".join(lab.commands),
    )


def write_pages(lab: Lab, pages: list[Page]) -> dict[str, str]:
    """By the name of the file."""
    findings = [(own, page.link_to(section)) for page in pages for section in page.sections for own in section.findings]
    table = markdown_table(
        ["", "Claim", "Source", "Published", "Reproduced", "Today", "Verdict"],
        (
            [str(own.number), f"[{own.claim}]({link}): {own.quantity}", own.source]
            + [own.published, *own.ours, own.verdict]
            for own, link in sorted(findings, key=lambda pair: pair[0].number)
        ),
        text_columns=7,
    )
    options = " --quick" * lab.quick + " --data PAPER_SET --hpa HPA_SET" + " --other OTHER_SET" * bool(lab.other_set)
    opening = template("opening.txt").format(table=table, command=f"scripts/reproduce.sh{options}")
    return {"README.md": opening, "method.md": method(lab), **{page.file: page.text() for page in pages}}
