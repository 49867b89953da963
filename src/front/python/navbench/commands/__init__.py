"""The scripts: plot, report, cite and slurm. Each parses its arguments, and prints."""
import functools
import sys
from collections.abc import Callable

from .._core import InputError


def command(main: Callable[[], None]) -> Callable[[], None]:
    """Makes it end with navbench's exit codes, and without a traceback where the user is at fault."""

    @functools.wraps(main)
    def run() -> None:
        try:
            main()
        except (InputError, OSError) as error:
            print(error, file=sys.stderr)
            sys.exit(2)
        except KeyboardInterrupt:
            sys.exit(130)

    return run
