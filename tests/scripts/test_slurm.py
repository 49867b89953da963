"""Against a real Slurm of one node, which this starts on loopback and stops again, and against mock commands."""
import csv
import getpass
import json
import os
import socket
import subprocess
import time
import unittest

from support import NAVBENCH, ODD_NAME, ROOT, ScratchTest

CONFIGURATION = """ClusterName=navbench
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
"""


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        return first.getsockname()[1], second.getsockname()[1]


def untimed(file):
    with file.open(newline="") as rows:
        return [{key: value for key, value in row.items() if not key.endswith("_ns")} for row in csv.DictReader(rows)]


class Slurm(ScratchTest):
    def start(self, *command):
        with (self.folder / "daemons.log").open("a") as log:
            daemon = subprocess.Popen(command, stdout=log, stderr=log)
        self.addCleanup(daemon.wait, 60)
        self.addCleanup(daemon.terminate)

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, (self.folder / "daemons.log").read_text())
            time.sleep(0.2)

    def setUp(self):
        super().setUp()
        folder = self.folder
        folder.chmod(0o755)
        for name in ("state", "spool"):
            (folder / name).mkdir()
        (folder / "munge.key").touch(0o600)
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "slurm.conf").write_text(
            CONFIGURATION.format(folder=folder, user=getpass.getuser(), ports=free_ports())
        )
        (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
        os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
        self.start(
            "/usr/sbin/munged",
            "--foreground",
            f"--socket={folder}/munge.socket",
            f"--key-file={folder}/munge.key",
            f"--pid-file={folder}/munge.pid",
            f"--seed-file={folder}/munge.seed",
        )
        self.wait_until((folder / "munge.socket").exists)
        self.start("/usr/sbin/slurmctld", "-D")
        self.start("/usr/sbin/slurmd", "-D", "-N", "localhost")
        state = ["sinfo", "--noheader", "--format=%T"]
        self.wait_until(lambda: subprocess.run(state, capture_output=True, check=False).stdout.strip() == b"idle")

    def test_an_array_gives_the_same_rows_and_only_failures_run_again(self):
        home = self.copy_cases("doors", "forest", "ring", "pinches", into=ODD_NAME)
        suite = home / "suite.json"
        suite.write_text('{"scenarios": "*.scen", "algorithms": ["astar", "tra"], "every": 4}')
        submit = [ROOT / "scripts" / "slurm.py", suite, "-o", home / "r.csv", "--shards", 3, "--wait", "--", "--paths"]
        self.call(NAVBENCH, "run", suite, "--paths", "-o", "plain.csv")

        # Shard 1 cannot write its result.
        (home / "r.shards" / "1.csv").mkdir(parents=True)
        self.assertIn("shard 1 failed", self.call(*submit, code=2).stderr)
        self.assertFalse((home / "r.csv").exists())
        first = (home / "r.shards" / "0.csv").read_text()

        (home / "r.shards" / "1.csv").rmdir()
        self.assertIn("option seed", self.call(*submit, "--seed", 2, code=2).stderr)
        self.assertIn("submitted 1 of 3 shards", self.call(*submit).stderr)
        self.assertEqual((home / "r.shards" / "0.csv").read_text(), first)
        self.assertEqual(untimed(home / "r.csv"), untimed(self.folder / "plain.csv"))
        self.assertEqual(list(self.folder.rglob("hacked")), [])

        # What is said outside navbench, here by the shell, is kept too.
        (home / "other.shards" / "0.log").mkdir(parents=True)
        self.call(*submit[:3], home / "other.csv", "--shards", 1, "--wait", code=2)
        self.assertIn("0.log", "".join(file.read_text() for file in (home / "other.shards").glob("*.out")))


class MockSlurm(ScratchTest):
    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        for name in ("sbatch", "scontrol", "squeue"):
            (self.folder / "bin" / name).symlink_to(ROOT / "tests" / "scripts" / "mock_slurm.py")
        self.copy_cases("doors", "ring")

    def submit(self, *options, code=0, **environment):
        command = [ROOT / "scripts" / "slurm.py", "cases", "-o", "r.csv", "--shards", 2, *options, "--", "--every", 20]
        path = f"{self.folder / 'bin'}:{os.environ['PATH']}"
        return self.call(*command, code=code, PATH=path, MOCK_QUEUE=str(self.folder / "queue.json"), **environment)

    def queue(self):
        return json.loads((self.folder / "queue.json").read_text())

    def check_that_the_jobs_are_followed(self, *options, **environment):
        self.submit(*options, **environment)
        self.assertIn("still at work", self.submit(*options, code=2, **environment).stderr)
        self.assertEqual(len(self.queue()), 2)

        (self.folder / "queue.json").unlink()
        self.assertIn("astar", self.submit(*options, "--wait", MOCK_RUNS="yes", **environment).stdout)
        self.assertTrue((self.folder / "r.csv").exists())

    def test_another_cluster(self):
        self.check_that_the_jobs_are_followed("--sbatch=--clusters=far")

    def test_a_hidden_partition(self):
        self.check_that_the_jobs_are_followed("--sbatch=--partition=hidden")

    def test_a_filter_in_the_environment(self):
        self.check_that_the_jobs_are_followed(SQUEUE_PARTITION="other")

    def test_the_merge_goes_to_the_cluster_of_the_shards(self):
        self.submit("--sbatch=--clusters=far,near")
        self.assertEqual([job["cluster"] for job in self.queue()], ["far", "far"])

    def test_shards_beyond_the_size_of_an_array_go_into_further_jobs(self):
        for size, arrays in (("1", ["0", "0", None]), ("0", [None] * 3)):
            self.submit("-o", f"{size}.csv", MOCK_ARRAY_SIZE=size)
            self.assertEqual([job["array"] for job in self.queue()], arrays)
            self.assertEqual(self.queue()[-1]["dependency"], "afterok:1:2")
            (self.folder / "queue.json").unlink()
            self.submit("-o", f"{size}.csv", "--wait", MOCK_ARRAY_SIZE=size, MOCK_RUNS="yes")
            self.assertEqual({row["map"] for row in untimed(self.folder / f"{size}.csv")}, {"doors.map", "ring.map"})

    def test_a_list_of_plain_job_numbers_is_still_read(self):
        self.submit()
        (self.folder / "r.shards" / "jobs.json").write_text('["1", "2"]')
        self.assertIn("job 1, 2 is still at work", self.submit(code=2).stderr)


if __name__ == "__main__":
    unittest.main()
