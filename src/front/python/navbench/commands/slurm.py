"""Submit a suite to Slurm as an array of shards, with a job that merges them. Run the same command again to resubmit
only the shards that failed; each goes on from where it stopped. Arguments after -- go to 'navbench run'."""
import argparse
import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .._core import InputError
from ..outputs import check_output, write_output
from . import command
from .program import find_navbench, navbench

DEFAULT_MAX_ARRAY_SIZE = 1001


def slurm(*words: str) -> str:
    # Such variables as SQUEUE_PARTITION would hide jobs.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SQUEUE_")}
    run = subprocess.run(words, capture_output=True, text=True, check=False, env=environment)
    if run.returncode != 0:
        raise InputError(f"{words[0]} failed: {run.stderr.strip()}")
    return run.stdout


def max_array_size(options: list[str]) -> int:
    """On every cluster that these options of sbatch may choose. It is 0 where arrays are switched off."""
    named = re.findall(r"(?:^| )(?:--clusters?[= ]|-M ?)(\S+)", " ".join(options))
    clusters = (named or [os.environ.get("SBATCH_CLUSTERS", "")])[-1]
    sizes = []
    for cluster in clusters.split(","):
        try:
            settings = slurm("scontrol", *[f"--clusters={cluster}"] * bool(cluster), "show", "config")
        except (InputError, OSError):
            settings = ""  # A site may keep its settings from its users.
        limits = re.findall(r"\b(?:MaxArraySize *= *|max_array_tasks=)(\d+)", settings)
        sizes.append(min(map(int, limits), default=DEFAULT_MAX_ARRAY_SIZE))
    return min(sizes)


def output_option(folder: Path, name: str) -> str:
    """Slurm's own messages about a job, such as that it ran out of time or memory, go to this file."""
    if "\\" in str(folder):
        # After a backslash Slurm expands no pattern, so the jobs share a file.
        return "--output=" + str(folder / f"{name}.out").replace("\\", "\\\\")
    return f"--output={str(folder).replace('%', '%%')}/{name}-%j.out"


@dataclass(frozen=True)
class Job:
    """A number means something only on its own cluster, which sbatch names unless it is the default one."""

    number: str
    cluster: str

    @staticmethod
    def parse(answer: str) -> "Job":
        number, _, cluster = answer.strip().partition(";")
        return Job(number, cluster)

    def __str__(self) -> str:
        return f"{self.number} on cluster {self.cluster}" if self.cluster else self.number

    def cluster_options(self) -> list[str]:
        return [f"--clusters={self.cluster}"] if self.cluster else []

    def is_active(self) -> bool:
        # --all includes hidden partitions.
        listed = slurm("squeue", "--noheader", "--me", "--all", "--format=%F", *self.cluster_options())
        return self.number in map(str.strip, listed.splitlines())


class Campaign:
    """The shards of one result. OUT.shards/ holds their files, scripts and logs."""

    def __init__(self, suite: Path, out: Path, shards: int, run_options: list[str]) -> None:
        self.out = out.absolute()
        self.shards = shards
        self.folder = self.out.with_suffix(".shards")
        self.jobs_file = self.folder / "jobs.json"
        self.run = ["run", str(suite.absolute()), *run_options]
        self.inputs = [str(suite), *run_options, *(option.partition("=")[2] for option in run_options if "=" in option)]

    def part(self, shard: int) -> Path:
        return self.folder / f"{shard}.csv"

    def is_finished(self, shard: int) -> bool:
        part = self.part(shard)
        return (
            part.exists() and part.with_suffix(".meta.json").exists() and not part.with_suffix(".partial.log").exists()
        )

    def jobs(self) -> list[Job]:
        return list(map(Job.parse, json.loads(self.jobs_file.read_text()))) if self.jobs_file.exists() else []

    def record(self, jobs: list[Job]) -> None:
        write_output(self.jobs_file, json.dumps([f"{job.number};{job.cluster}" for job in jobs]).encode(), self.inputs)

    def check(self) -> None:
        """Finds mistakes now, and not after hours in the queue. A finished shard must be of this same run."""
        for name in ("jobs.json", "merge.log", "merge.exit", *(f"{shard}.log" for shard in range(self.shards))):
            check_output(self.folder / name, self.inputs)
        self.out.parent.mkdir(parents=True, exist_ok=True)
        # The merge does not read the maps, so only a run knows whether the result would replace one.
        navbench(*self.run, "-o", self.out, "--dry-run")
        self.folder.mkdir(exist_ok=True)
        shard = next(filter(self.is_finished, range(self.shards)), 0)
        navbench(*self.run, "--resume", "--shard", f"{shard}/{self.shards}", "-o", self.part(shard), "--dry-run")

    def submit(self, name: str, body: str, options: list[str]) -> Job:
        script = self.folder / f"{name}.sh"
        text = f"#!/bin/sh\ncd {shlex.quote(str(Path.cwd()))} || exit 2\n{body}\n"
        write_output(script, os.fsencode(text), self.inputs)
        output = [output_option(self.folder, name), "--open-mode=append"]
        return Job.parse(slurm("sbatch", "--parsable", f"--job-name=navbench-{name}", *output, *options, str(script)))

    def submit_shards(self, shards: list[int], options: list[str]) -> Iterator[Job]:
        """An index of an array must be below MaxArraySize, so each array counts from a first shard of its own."""
        stem = shlex.quote(str(self.folder)) + '/"$shard"'
        run = shlex.join([str(find_navbench()), *self.run, "--resume"])
        size = max_array_size(options)
        for first, group in itertools.groupby(shards, lambda shard: shard - shard % max(size, 1)):
            array = [f"--array={','.join(str(shard - first) for shard in group)}"] if size else []
            body = f"shard=$(({first} + {'SLURM_ARRAY_TASK_ID' if size else 0}))\n"

            # Exit code 1 is a finished shard with a wrong answer, which the merge reports.
            body += f'{run} --shard "$shard/{self.shards}" -o {stem}.csv >>{stem}.log 2>&1\n[ $? -le 1 ]'
            job = self.submit(f"shards-from-{first}", body, [*array, *options])
            yield job

            # Given several clusters, sbatch would choose afresh. The last option wins.
            options = [*options, *(option for option in job.cluster_options() if option not in options)]

    def submit_merge(self, after: list[Job], options: list[str]) -> Job:
        parts = [str(self.part(shard)) for shard in range(self.shards)]
        merge = shlex.join([str(find_navbench()), "merge", *parts, "-o", str(self.out)])
        log, code = (shlex.quote(str(self.folder / name)) for name in ("merge.log", "merge.exit"))
        if after:
            waits = [f"--dependency=afterok:{':'.join(job.number for job in after)}", "--kill-on-invalid-dep=yes"]
            options = [*waits, *options, *after[0].cluster_options()]
        return self.submit("merge", f"{merge} >{log} 2>&1\ncode=$?\necho $code >{code}\nexit $code", options)

    def start(self, options: list[str]) -> None:
        if active := [str(job) for job in self.jobs() if job.is_active()]:
            raise InputError(f"job {', '.join(active)} is still at work on {self.out}; wait for it, or scancel it")
        self.check()
        (self.folder / "merge.exit").unlink(missing_ok=True)
        missing = [shard for shard in range(self.shards) if not self.is_finished(shard)]
        jobs = []
        for job in self.submit_shards(missing, options):
            jobs.append(job)
            self.record(jobs)
        jobs.append(self.submit_merge(jobs, options))
        self.record(jobs)
        print(
            f"submitted {len(missing)} of {self.shards} shards and the merge, as job {' and '.join(map(str, jobs))}",
            file=sys.stderr,
        )

    def wait(self) -> int:
        pause = 0.5
        while any(job.is_active() for job in self.jobs()):
            time.sleep(pause)
            pause = min(pause * 1.1, 30)
        if failed := [str(shard) for shard in range(self.shards) if not self.is_finished(shard)]:
            raise InputError(f"shard {', '.join(failed)} failed; see the logs in {self.folder}, and run this again")
        if not (self.folder / "merge.exit").exists():
            raise InputError("the merge did not run to its end; run this again")
        print((self.folder / "merge.log").read_text(errors="replace"), end="")
        return int((self.folder / "merge.exit").read_text())


@command
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help="a suite .json, or a folder of scenarios")
    parser.add_argument("-o", "--out", type=Path, required=True, help="the merged .csv, .json or .jsonl")
    parser.add_argument("--shards", type=int, required=True, metavar="N", help="at most one for each scenario file")
    parser.add_argument(
        "--sbatch",
        action="append",
        default=[],
        metavar="OPTION",
        help="for sbatch, as in --sbatch=--exclusive; repeatable",
    )
    parser.add_argument("--wait", action="store_true", help="until the merge ends, and print its table")
    divide = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments = parser.parse_args(sys.argv[1:divide])
    if arguments.shards < 1 or arguments.out.suffix not in (".csv", ".json", ".jsonl"):
        parser.error("--shards is at least 1, and -o ends in .csv, .json or .jsonl")
    if not shutil.which("sbatch"):
        raise InputError("cannot find sbatch; run this on a machine that submits to Slurm")

    campaign = Campaign(arguments.suite, arguments.out, arguments.shards, sys.argv[divide + 1 :])
    campaign.start(arguments.sbatch)
    if arguments.wait:
        sys.exit(campaign.wait())
