#!/usr/bin/env python3
"""Draws figures of results. See --help."""
import launch

if __name__ == "__main__":
    launch.need("pandas", "matplotlib")
    from navbench.commands.plot import main

    main()
