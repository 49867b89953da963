"""Imported first by the scripts that draw: starts them again under a Python that has pandas and matplotlib."""
import importlib.util
import os
import subprocess
import sys

SYSTEM_PYTHON = "/usr/bin/python3"
ADVICE = "this needs pandas and matplotlib; install them with pip, or as Debian's python3-pandas and python3-matplotlib"

if not all(importlib.util.find_spec(module) for module in ("pandas", "matplotlib")):
    probe = [SYSTEM_PYTHON, "-c", "import pandas, matplotlib"]
    if not os.path.exists(SYSTEM_PYTHON) or subprocess.run(probe, capture_output=True, check=False).returncode != 0:
        print(ADVICE, file=sys.stderr)
        sys.exit(2)
    os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])
