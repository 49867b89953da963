"""Finds and runs navbench."""
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent.parent
ROOT = SCRIPTS.parent


def find_navbench() -> Path:
    """$NAVBENCH, or else the build beside these scripts, the installed program, or the one on the path."""
    places = [
        ROOT / "build" / "navbench",
        ROOT.parent.parent / "bin" / "navbench",
        Path(shutil.which("navbench") or ""),
    ]
    for place in [Path(os.environ["NAVBENCH"])] if "NAVBENCH" in os.environ else places:
        if place.is_file():
            return place.resolve()
    raise Refusal("cannot find navbench; build it with scripts/run.sh, or set NAVBENCH to its path")


class Refusal(Exception):
    """What the user can put right; the message says how."""


def navbench(*arguments: object, may_be_wrong: bool = False) -> str:
    """Its standard output. A wrong answer is a refusal too, unless it is allowed."""
    run = subprocess.run(
        [str(find_navbench()), *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if run.returncode not in ((0, 1) if may_be_wrong else (0,)):
        raise Refusal(run.stderr.strip() or f"navbench {arguments[0]} ended with code {run.returncode}")
    return run.stdout


def run_script(main: Callable[[], None]) -> None:
    """Ends with navbench's exit codes, and without a traceback where the user is at fault."""
    try:
        main()
    except (Refusal, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
