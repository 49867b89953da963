"""Imported first by the scripts that draw: starts them again under a Python that has pandas and matplotlib."""
import importlib.util
import os
import subprocess
import sys

from navlib.program import SCRIPTS

SYSTEM_PYTHON = "/usr/bin/python3"

if not all(importlib.util.find_spec(module) for module in ("pandas", "matplotlib")):
    installer = SCRIPTS / "common.sh"
    if installer.exists():
        subprocess.run(["bash", "-ec", 'source "$0" && require_plotting', str(installer)], check=False)
    probe = [SYSTEM_PYTHON, "-c", "import pandas, matplotlib"]
    if not os.path.exists(SYSTEM_PYTHON) or subprocess.run(probe, capture_output=True, check=False).returncode != 0:
        print("this needs pandas and matplotlib; install them with pip or your package manager", file=sys.stderr)
        sys.exit(2)
    os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])
