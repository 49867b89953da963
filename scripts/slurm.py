#!/usr/bin/env python3
"""Submit a suite to Slurm as an array of shards, with a job that merges them. Run the same command again to resubmit
only the shards that failed; each goes on from where it stopped. Arguments after -- go to 'navbench run'."""
import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from navlib.program import Refusal, find_navbench, navbench, run_script


def slurm(*command: str) -> str:
    # Such variables as SQUEUE_PARTITION would hide jobs.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SQUEUE_")}
    run = subprocess.run(command, capture_output=True, text=True, check=False, env=environment)
    if run.returncode != 0:
        raise Refusal(f"{command[0]} failed: {run.stderr.strip()}")
    return run.stdout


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
        self.run = ["run", str(suite.absolute()), *run_options, "--resume"]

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
        self.jobs_file.write_text(json.dumps([f"{job.number};{job.cluster}" for job in jobs]))

    def check(self) -> None:
        """Finds mistakes now, and not after hours in the queue.  A finished shard must be of this same run."""
        shard = next(filter(self.is_finished, range(self.shards)), 0)
        navbench(*self.run, "--shard", f"{shard}/{self.shards}", "-o", self.part(shard), "--dry-run")

    def submit(self, name: str, body: str, options: list[str]) -> Job:
        script = self.folder / f"{name}.sh"
        script.write_text(f"#!/bin/sh\ncd {shlex.quote(str(Path.cwd()))} || exit 2\n{body}\n", errors="surrogateescape")
        answer = slurm(
            "sbatch", "--parsable", f"--job-name=navbench-{name}", "--output=/dev/null", *options, str(script)
        )
        return Job.parse(answer)

    def submit_shards(self, shards: list[int], options: list[str]) -> Job:
        stem = shlex.quote(str(self.folder)) + '/"$SLURM_ARRAY_TASK_ID"'
        command = shlex.join([str(find_navbench()), *self.run])

        # Exit code 1 is a finished shard with a wrong answer, which the merge reports.
        body = f'{command} --shard "$SLURM_ARRAY_TASK_ID/{self.shards}" -o {stem}.csv >>{stem}.log 2>&1\n[ $? -le 1 ]'
        return self.submit("shard", body, [f"--array={','.join(map(str, shards))}", *options])

    def submit_merge(self, after: list[Job], options: list[str]) -> Job:
        parts = [str(self.part(shard)) for shard in range(self.shards)]
        command = shlex.join([str(find_navbench()), "merge", *parts, "-o", str(self.out)])
        log, code = (shlex.quote(str(self.folder / name)) for name in ("merge.log", "merge.exit"))
        for job in after:
            # Given several clusters, sbatch would choose afresh. The last option wins.
            waits = [f"--dependency=afterok:{job.number}", "--kill-on-invalid-dep=yes"]
            options = [*waits, *options, *job.cluster_options()]
        return self.submit("merge", f"{command} >{log} 2>&1\ncode=$?\necho $code >{code}\nexit $code", options)

    def start(self, options: list[str]) -> None:
        if active := [str(job) for job in self.jobs() if job.is_active()]:
            raise Refusal(f"job {', '.join(active)} is still at work on {self.out}; wait for it, or scancel it")
        self.folder.mkdir(parents=True, exist_ok=True)
        self.check()
        (self.folder / "merge.exit").unlink(missing_ok=True)
        missing = [shard for shard in range(self.shards) if not self.is_finished(shard)]
        jobs = [self.submit_shards(missing, options)] if missing else []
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
            raise Refusal(f"shard {', '.join(failed)} failed; see the logs in {self.folder}, and run this again")
        if not (self.folder / "merge.exit").exists():
            raise Refusal("the merge did not run to its end; run this again")
        print((self.folder / "merge.log").read_text(errors="replace"), end="")
        return int((self.folder / "merge.exit").read_text())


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
        raise Refusal("cannot find sbatch; run this on a machine that submits to Slurm")

    campaign = Campaign(arguments.suite, arguments.out, arguments.shards, sys.argv[divide + 1 :])
    campaign.start(arguments.sbatch)
    if arguments.wait:
        sys.exit(campaign.wait())


if __name__ == "__main__":
    run_script(main)
