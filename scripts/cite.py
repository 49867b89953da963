#!/usr/bin/env python3
"""Prints the references and the methods of results. See --help."""
import launch

if __name__ == "__main__":
    launch.need("pandas")
    from navbench.commands.cite import main

    main()
