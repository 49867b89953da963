#!/usr/bin/env python3
"""Runs a suite on a Slurm cluster. See --help."""
import launch

if __name__ == "__main__":
    launch.need()
    from navbench.commands.slurm import main

    main()
