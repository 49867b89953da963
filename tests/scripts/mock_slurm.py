#!/usr/bin/env python3
"""Stands in for sbatch, scontrol or squeue, whichever it is called as, on a site with several clusters and a hidden
partition. The queue is the file $MOCK_QUEUE, and $MOCK_ARRAY_SIZE is MaxArraySize. If $MOCK_RUNS is set, the first
waiting job runs after each call of squeue that lists it."""
import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("--clusters", default="")
parser.add_argument("--partition", default="open")
parser.add_argument("--array")
parser.add_argument("--dependency")
parser.add_argument("--all", action="store_true")
options, _ = parser.parse_known_args()
file = Path(os.environ["MOCK_QUEUE"])
queue = json.loads(file.read_text()) if file.exists() else []
array_size = int(os.environ.get("MOCK_ARRAY_SIZE", 1001))

if Path(sys.argv[0]).name == "scontrol":
    print(f"MaxArraySize            = {array_size}")
elif Path(sys.argv[0]).name == "sbatch":
    if options.array and max(map(int, options.array.split(","))) >= array_size:
        sys.exit("sbatch: error: Batch job submission failed: Invalid job array specification")
    clusters = options.clusters.split(",")
    cluster = clusters[len(queue) % len(clusters)]
    number = 1 + sum(job["cluster"] == cluster for job in queue)
    queue.append({**vars(options), "number": number, "cluster": cluster, "script": sys.argv[-1]})
    print(f"{number};{cluster}" if cluster else number)
else:
    if options.clusters:
        print(f"CLUSTER: {options.clusters}")
    listed = [
        job
        for job in queue
        if job["cluster"] == options.clusters
        and (options.all or job["partition"] != "hidden")
        and os.environ.get("SQUEUE_PARTITION", job["partition"]) == job["partition"]
    ]
    for job in listed:
        print(job["number"])
    if listed and "MOCK_RUNS" in os.environ:
        queue.remove(listed[0])
        for task in (listed[0]["array"] or "0").split(","):
            subprocess.run(["sh", listed[0]["script"]], env={**os.environ, "SLURM_ARRAY_TASK_ID": task}, check=True)
file.write_text(json.dumps(queue))
