"""Imported first by each script: finds the package navbench that was built or installed with it, and starts the script
again under the Python that the package was built for, if this one cannot run it."""
import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parent


def fail(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)


def find_package() -> Path | None:
    builds = [Path(os.environ["NAVBENCH"]).resolve().parent] if "NAVBENCH" in os.environ else []
    folders = [*(build / "python" for build in [*builds, ROOT / "build"]), ROOT / "../../lib/python3/dist-packages"]
    return next((folder.resolve() / "navbench" for folder in folders if any(folder.glob("navbench/_core*.so"))), None)


def need(*modules: str) -> None:
    """Returns once navbench, numpy and these modules can be imported."""
    missing = [module for module in ("numpy", *modules) if not importlib.util.find_spec(module)]
    if package := find_package():
        sys.path.insert(0, str(package.parent))
        fits = any((package / f"_core{suffix}").exists() for suffix in importlib.machinery.EXTENSION_SUFFIXES)
        python = (package / "interpreter.txt").read_text().strip()
        if (
            (missing or not fits)
            and os.path.exists(python)
            and os.environ.get("NAVBENCH_RESTARTED") != str(os.getpid())
        ):
            os.execve(python, [python, *sys.argv], {**os.environ, "NAVBENCH_RESTARTED": str(os.getpid())})
        if not fits:
            fail("navbench's Python module was built for another Python; build it again")
    elif not importlib.util.find_spec("navbench"):
        fail("cannot find navbench's Python module; build it with scripts/run.sh, or install it with pip")
    if missing:
        packages = " and ".join(f"python3-{module}" for module in missing)
        fail(f"this needs {' and '.join(missing)}; install with pip for {sys.executable}, or as Debian's {packages}")
