#!/usr/bin/env python3
"""Makes a web page of results. See --help."""
import launch

if __name__ == "__main__":
    launch.need("pandas", "matplotlib")
    from navbench.commands.report import main

    main()
