"""A laboratory for game pathfinding: find paths, time algorithms, and check every answer.

>>> world = navbench.Map("level.png")
>>> route = navbench.Pathfinder(world, "tra", radius=0.4).find_path((3, 4), (90, 71))
>>> rows = navbench.run("scenarios", algorithms=["astar", "tra"], every=10)
>>> navbench.summary(rows)
>>> navbench.plot(rows, kind="time").savefig("time.pdf")
>>> navbench.report(rows, "report.html")

Keywords are the names of the command line's flags, with underscores. Notices go to the logger "navbench".
"""
from ._core import VERSION, InputError, Unsupported
from .algorithm import Agent, Algorithm, Grid, Mesh
from .picture import Picture
from .publish import cite, plot, report
from .routes import Map, Pathfinder, Route, Routes
from .runs import advice, read, record, replay, run, summary

__version__ = VERSION
__all__ = [
    "Agent",
    "Algorithm",
    "Grid",
    "InputError",
    "Map",
    "Mesh",
    "Pathfinder",
    "Picture",
    "Route",
    "Routes",
    "Unsupported",
    "advice",
    "cite",
    "plot",
    "read",
    "record",
    "replay",
    "report",
    "run",
    "summary",
]
