"""The Python module, from the build folder."""
import collections
import concurrent.futures
import csv
import json
import os
import pickle
import signal
import sys
import threading
import time
import unittest
import xml.dom.minidom

import numpy as np

from support import NAVBENCH, PACKAGES, ROOT, ScratchTest, query_data

import navbench

MAZE = ROOT / "scenarios" / "maze.map.scen"
ROOM = [".....", ".@@@.", "....."]


class Breadth(navbench.Algorithm):
    counters = ["widest"]

    def find_path(self, start, goal):
        parents, queue = {start: None}, collections.deque([start])
        while goal not in parents:
            self.expanded += 1
            self.widest = max(self.widest, len(queue))
            cell = queue.popleft()
            for neighbour, _ in self.map.neighbours(cell):
                if neighbour not in parents:
                    parents[neighbour] = cell
                    queue.append(neighbour)
        path = [goal]
        while parents[path[-1]]:
            path.append(parents[path[-1]])
        return path[::-1]


class Learning(navbench.Agent):
    """LRTA*, which counts the changes that it hears of."""

    counters = ["changes"]
    rules = "all"

    def begin_walk(self, start, goal):
        self.learnt, self.heard = {}, 0

    def map_changed(self, x0, y0, x1, y1):
        self.heard = getattr(self, "heard", 0) + 1

    def next_piece(self, at, goal):
        self.changes, self.heard = self.heard, 0
        offers = [
            (cost + self.learnt.get(to, self.map.heuristic(to, goal)), to) for to, cost in self.map.neighbours(at)
        ]
        self.learnt[at], best = min(offers)
        return [at, best]


class Straight(navbench.Algorithm):
    model = "plane"

    def find_path(self, start, goal):
        return [start, goal]


class Endless(navbench.Algorithm):
    def find_path(self, start, goal):
        while True:
            pass


class Raising(navbench.Algorithm):
    def find_path(self, start, goal):
        raise KeyError("lost")


class Refusing(Straight):
    def prepare(self):
        raise navbench.Unsupported("not this map")


PAUSE = 0.004


class Sleeping(Breadth):
    def find_path(self, start, goal):
        time.sleep(PAUSE)
        return super().find_path(start, goal)


class Threaded(Sleeping):
    def find_path(self, start, goal):
        with concurrent.futures.ThreadPoolExecutor(1) as pool:
            return pool.submit(super().find_path, start, goal).result()


class Remembering(Sleeping):
    def prepare(self):
        self.known = {}

    def find_path(self, start, goal):
        if (start, goal) not in self.known:
            self.known[start, goal] = super().find_path(start, goal)
        return self.known[start, goal]


class Paths(ScratchTest):
    def test_an_array_is_indexed_by_row(self):
        walkable = np.array([[letter == "." for letter in row] for row in ROOM])
        for world in (
            navbench.Map.from_array(walkable),
            navbench.Map.from_array(np.asfortranarray(walkable)),
            navbench.Map.from_array(ROOM),
        ):
            self.assertTrue((world.walkable == walkable).all())
            route = navbench.Pathfinder(world, "jps").find_path((0, 1), (4, 1))
            self.assertEqual((route.status, route.length, route.points.shape), ("ok", 6, (4, 2)))

    def test_many_queries_give_what_each_gives(self):
        finder = navbench.Pathfinder(navbench.Map.from_array(ROOM), "polyanya")
        starts, goals = [(0, 0), (0, 0), (9, 9)], [(4, 2), (2, 1), (0, 0)]
        routes = finder.find_paths(starts, goals)
        self.assertEqual(list(routes.status), ["ok", "invalid_endpoint", "invalid_endpoint"])
        for route, start, goal in zip(routes, starts, goals):
            self.assertEqual(route.points.tolist(), finder.find_path(start, goal).points.tolist())

    def test_no_path_has_no_length(self):
        finder = navbench.Pathfinder(navbench.Map.from_array([".@."]))
        route, routes = finder.find_path((0, 0), (2, 0)), finder.find_paths([(0, 0)] * 2, [(2, 0), (0, 0)])
        self.assertTrue(np.isnan([route.length, route.cost, routes.length[0], routes.cost[0]]).all())
        self.assertEqual(routes.length[1], 0)

    def test_an_error_never_prints_a_whole_array(self):
        world, array = navbench.Map.from_array(ROOM), np.arange(900.0).reshape(30, 30)
        finder = navbench.Pathfinder(world)
        for large in (array, array.tolist(), array.astype(str), [[0, 1], list(range(900))]):
            for action in (
                lambda: finder.find_path(large, (0, 0)),
                lambda: finder.nearest_reachable((0, 0), large),
                lambda: finder.find_paths(large, large),
                lambda: navbench.Map(large),
                lambda: navbench.Map(ROOT / "maps" / "maze.map", size=large),
                lambda: navbench.Map.from_array(large),
                lambda: navbench.Map.from_array(ROOM, moves=large),
                lambda: navbench.Map.from_polygons([large]),
                lambda: navbench.Pathfinder(large),
                lambda: navbench.Pathfinder(world, large),
                lambda: navbench.Pathfinder(world, radius=large),
                lambda: navbench.run(large),
                lambda: navbench.run(MAZE, [large]),
                lambda: navbench.summary(large),
                lambda: world.edit(0.5, 0, np.ones((30, 30), bool)),
                lambda: world.draw(level=large),
            ):
                with self.subTest(line=action.__code__.co_firstlineno, kind=type(large)):
                    with self.assertRaises((navbench.InputError, TypeError)) as caught:
                        action()
                    self.assertLess(len(str(caught.exception)), 300, str(caught.exception)[:400])

    def test_edits_rules_and_nearest(self):
        world = navbench.Map.from_array(np.ones((3, 5), bool), moves=4)
        finder = navbench.Pathfinder(world, "subgoal")
        self.assertEqual(finder.find_path((0, 0), (4, 2)).length, 6)
        world.edit(2, 0, np.zeros((3, 1), bool))
        self.assertEqual(finder.find_path((0, 0), (4, 2)).status, "no_path")
        self.assertEqual(finder.find_path((0, 0), (4, 2), nearest=True).points[-1].tolist(), [1.5, 2.5])

    def test_a_map_with_named_costs_is_edited(self):
        world = navbench.Map(ROOT / "examples/maps/level.tmx", blocked="Walls", costs={0: 1, "solid=true": 4})
        world.prepare_for_edits()
        finder = navbench.Pathfinder(world)
        for ground, cost in (("solid=true", 5), (0, 2)):
            world.fill(2, 1, 1, 5, ground)
            self.assertEqual(finder.find_path((1, 5), (3, 5)).cost, cost)
        world.edit(2, 5, [[False]])
        self.assertFalse(world.walkable[5, 2])
        with self.assertRaisesRegex(navbench.InputError, "solid=true=4"):
            world.edit(2, 5, [[True]])
        numbers = navbench.Map.from_array([[1, 12, 1]], costs={1: 1, 12: 5, 7: 2})
        numbers.edit(1, 0, [[7]])
        self.assertEqual(navbench.Pathfinder(numbers).find_path((0, 0), (2, 0)).cost, 3)

    def test_a_cost_for_each_cell_is_that_of_scikit_image(self):
        from skimage.graph import MCP_Geometric

        random = np.random.default_rng(25)
        for dtype in (np.float64, np.float32):
            costs = (10 ** random.uniform(-3, 3, (40, 60))).astype(dtype)
            costs[random.random(costs.shape) < 0.1] = np.inf
            costs[5, 7] = 1
            expected = MCP_Geometric(costs.astype(float)).find_costs([(5, 7)])[0]
            goals = np.argwhere(np.isfinite(expected))[::37]
            world = navbench.Map.from_array(costs, costs="values", moves="8-any")
            for spec in ("astar", "alt", "jpsw", "bidirectional", "field"):
                routes = navbench.Pathfinder(world, spec).find_paths([(7, 5)] * len(goals), goals[:, ::-1])
                np.testing.assert_allclose(routes.cost, expected[tuple(goals.T)], rtol=1e-8, err_msg=spec)

    def test_numbers_are_costs_or_walls_only_where_the_options_say_so(self):
        numbers = np.ma.masked_equal([[1, 9, 3], [1, -9999, 1]], -9999)
        with self.assertRaisesRegex(navbench.InputError, 'costs="values"'):
            navbench.Map.from_array(numbers)
        self.assertEqual(navbench.Map.from_array([[0, 1]], blocked=1).walkable.tolist(), [[True, False]])
        world = navbench.Map.from_array(numbers, costs="values", moves=4)
        finder = navbench.Pathfinder(world, "jpsw")
        self.assertEqual(finder.find_path((0, 0), (2, 0)).cost, 11)
        world.edit(1, 1, [[0.25]])
        self.assertEqual(finder.find_path((0, 0), (2, 0)).cost, 4.25)
        world.edit(1, 1, [[False]])
        self.assertEqual(finder.find_path((0, 0), (2, 0)).cost, 11)
        self.assertIn("cost 9", finder.find_path((0, 0), (2, 0)).draw().svg)

    def test_hexagons_keep_the_numbers_of_their_editor(self):
        world = navbench.Map(ROOT / "tests" / "brought" / "hexagons.tmx", blocked="Walls")
        finder = navbench.Pathfinder(world)
        self.assertEqual(world.walkable[1].tolist(), [True, False, False, False, False, True, False, True])
        self.assertEqual(finder.find_path((0, 2), (7, 2)).points.shape, (11, 2))
        world.edit(4, 2, np.ones((1, 3), bool))
        self.assertEqual(finder.find_path((0, 2), (7, 2)).length, 7)
        self.assertEqual(set(navbench.run(world, Breadth, queries=3, repeat=1).status), {"unsupported"})
        on_hexagons = type("OnHexagons", (Breadth,), {"rules": "hexagons", "bound": 1})
        self.assertEqual(set(navbench.run(world, on_hexagons, queries=9, repeat=1).status), {"ok"})

    def test_exact_ends_and_polygons(self):
        grid = navbench.Pathfinder(navbench.Map.from_array(np.ones((9, 9), bool)), "tra", exact_ends=True)
        square = navbench.Pathfinder(navbench.Map.from_polygons([[(0, 0), (9, 0), (9, 9), (0, 9)]]), "tra", 0.2)
        for finder in (grid, square):
            self.assertAlmostEqual(finder.find_path((1.25, 1.25), (4.25, 5.25)).length, 5, places=5)

    def test_pictures(self):
        world = navbench.Map(ROOT / "examples" / "maps" / "level.png")
        row = navbench.run(ROOT / "examples" / "maps" / "level.png", "jps", queries=1).iloc[0]
        route = navbench.Pathfinder(world, "tra").find_path((row.start_x, row.start_y), (row.goal_x, row.goal_y))
        pictures = [thing._repr_svg_() for thing in (world, route, navbench.replay(MAZE, 200, "jps"))]
        for svg in pictures:
            self.assertEqual(xml.dom.minidom.parseString(svg).documentElement.tagName, "svg")
        self.assertEqual(len(set(pictures)), 3)

    def test_errors_are_the_command_lines(self):
        (self.folder / "cut.map").write_text("type octile\nheight 2\nwidth 2\nmap\n..\n")
        for action, arguments in (
            (lambda: navbench.Map(self.folder / "cut.map"), ("info", self.folder / "cut.map")),
            (lambda: navbench.run(MAZE, "astra"), ("run", MAZE, "-a", "astra")),
        ):
            with self.assertRaises(navbench.InputError) as caught:
                action()
            self.assertIn(str(caught.exception), self.call(NAVBENCH, *arguments, code=2).stderr)
        finder = navbench.Pathfinder(navbench.Map.from_array(ROOM))
        for action in (
            lambda: navbench.Map.from_array([[0, 7]]),
            lambda: navbench.Map.from_array(np.ones((2, 2, 2))),
            lambda: navbench.run(MAZE, evry=3),
            lambda: finder.find_paths([(0, 0)], [(1, 0), (2, 0)]),
        ):
            self.assertRaises(navbench.InputError, action)
        self.assertEqual(finder.find_path((0, float("nan")), (1, 0)).status, "invalid_endpoint")


class Runs(ScratchTest):
    def test_rows_are_the_command_lines(self):
        self.call(
            NAVBENCH, "run", MAZE, "-a", "astar,tra", "--every", 25, "--radius", "0,0.4", "--paths", "-o", "a.csv"
        )
        rows = navbench.run(MAZE, algorithms=["astar", "tra"], every=25, radius=[0, 0.4], paths=True)
        with (self.folder / "a.csv").open() as file:
            self.assertEqual(list(rows.columns), next(csv.reader(file)))
        untimed = [name for name in rows.columns if not name.endswith("_ns")]
        self.assertTrue(rows[untimed].equals(navbench.read(self.folder / "a.csv")[untimed]))
        self.assertEqual(list(navbench.summary(rows).compared), [20] * 4)

    def test_a_class_is_timed_and_checked(self):
        rows = navbench.run(MAZE, [Breadth, "jps"], every=100, out=self.folder / "a.csv")
        own = rows[rows.algorithm == "python:Breadth"]
        self.assertEqual((set(own.status), set(own.clock)), ({"ok"}, {"python"}))
        self.assertTrue((own.widest > 0).all() and (own.expanded > 0).all())
        self.assertIn("python:Breadth", self.call(NAVBENCH, "summary", "a.csv").stdout)

    def test_a_class_is_never_shown_faster_than_it_is(self):
        for options in ({}, {"repeat": 5}, {"warmup": 1, "repeat": 3}):
            rows = navbench.run(MAZE, [Sleeping, Threaded, Remembering], buckets="1-1", **options)
            self.assertEqual(set(rows.status), {"ok"})
            for name, own in rows.groupby("algorithm"):
                self.assertGreaterEqual(own.time_ns.min(), 0.8 * PAUSE * 1e9, (name, options))

    def test_the_demo_runs_from_anywhere_and_without_matplotlib(self):
        program = "import navbench, sys; print(navbench.run(every=200).map.nunique(), 'matplotlib' in sys.modules)"
        self.assertRegex(self.call(sys.executable, "-c", program, PYTHONPATH=PACKAGES).stdout, "^[2-9] False")

    def test_a_map_in_memory_is_run_and_drawn(self):
        world = navbench.Map.from_array(ROOM, moves=4)
        world.edit(0, 1, ["@"])
        rows = navbench.run(world, ["astar", "jps"], queries=10)
        self.assertEqual((len(rows), set(rows.status), set(rows.moves)), (20, {"ok"}, {"4"}))
        finder = navbench.Pathfinder(world)
        for row in rows.itertuples():
            self.assertEqual(finder.find_path((row.start_x, row.start_y), (row.goal_x, row.goal_y)).length, row.length)
        world.edit(0, 0, ["@@@@@"])
        page = navbench.report(rows, self.folder / "r.html", queries=2).read_text()
        self.assertNotIn("not drawn", page.lower())
        self.assertNotIn("differs", page)
        self.assertTrue(query_data(page)["queries"])
        self.assertEqual(navbench.record(pickle.loads(pickle.dumps(rows[:3].copy()))), navbench.record(rows))

    def test_a_summary_is_the_command_lines_whoever_read_the_rows(self):
        import pandas

        self.call(NAVBENCH, "run", MAZE, "-a", "astar,tra,theta", "--every", 25, "--radius", "0,0.4", "-o", "a.csv")
        expected = pandas.DataFrame(json.loads(self.call(NAVBENCH, "summary", "a.csv", "--format", "json").stdout))
        self.assertTrue(navbench.summary(self.folder / "a.csv").equals(expected))
        own = navbench.summary(pandas.read_csv(self.folder / "a.csv"))
        self.assertTrue(
            own[["solved", "mean_us", "proven_percent"]].equals(expected[["solved", "mean_us", "proven_percent"]])
        )

    def test_faults_of_a_class_lose_no_other_rows(self):
        rows = navbench.run(MAZE, [Straight, Raising, Endless, "jps"], buckets="50-50", timeout=0.05)
        statuses = {name: set(own.status) for name, own in rows.groupby("algorithm")}
        self.assertEqual(
            statuses,
            {"python:Straight": {"wrong"}, "python:Raising": {"wrong"}, "python:Endless": {"limit"}, "jps": {"ok"}},
        )
        self.assertIn("KeyError: 'lost'", rows[rows.algorithm == "python:Raising"].note.iloc[0])

    def test_a_class_walks_an_unknown_map(self):
        world = navbench.Map.from_array(["....@.", ".@@@@.", "......"], moves="4")
        for algorithm in ("astar", "dstar"):
            self.assertEqual(navbench.Pathfinder(world, algorithm, sight=1).find_path((0, 0), (5, 0)).length, 15)
        route = navbench.Pathfinder(world, Learning, sight=1).find_path((0, 0), (5, 0))
        self.assertGreaterEqual(route.length, 15)
        self.assertIn("never seen", route.draw().svg)

        world = navbench.Map.from_array(["....@.", ".@@@@.", "......"])
        rows = navbench.run(world, [Learning, Breadth], sight=1, queries=20, repeat=1)
        self.assertEqual(set(rows.status), {"ok"})
        own = rows[rows.algorithm == "python:Learning"]
        self.assertEqual(list(own.calls), list(own.length.clip(lower=1)))
        self.assertGreater(own.changes.sum(), 0)

    def test_the_report_walks_an_unknown_map_again(self):
        rows = navbench.run(MAZE, ["astar", "dstar"], every=100, sight=3, repeat=1)
        page = navbench.report(rows, self.folder / "r.html", queries=2).read_text()
        self.assertIn("saw the cells within 3", page)
        self.assertNotIn("differs from the run", page)

    def test_the_question_of_a_frame(self):
        rows = navbench.run(MAZE, ["astar", "lrta:lookahead=4"], every=50, repeat=1)
        rows["max_call_ns"] = np.where(rows.algorithm == "astar", 9000, 1000)
        self.assertEqual(list(navbench.summary(rows, frame_us=5).within_frame_percent), [0, 100])
        self.assertEqual(navbench.advice(rows, frame_us=5)[0]["findings"][-1]["choice"], ["lrta:lookahead=4"])
        lines = {line.get_label(): line for line in navbench.plot(rows, "frame", frame_us=5).axes[0].lines}
        self.assertEqual(list(lines["best within it"].get_xdata()), [1])
        self.assertIn(
            "Best within a frame", navbench.report(rows, self.folder / "r.html", frame_us=5, queries=0).read_text()
        )
        self.assertRaisesRegex(navbench.InputError, "microseconds", navbench.summary, rows, frame_us=-1)

    def test_a_class_may_refuse_a_map(self):
        rows = navbench.run(MAZE, Refusing, every=100)
        self.assertEqual(set(zip(rows.status, rows.note)), {("unsupported", "not this map")})

    def test_ctrl_c(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell ignores it in a background job.
        finder = navbench.Pathfinder(navbench.Map.from_array(np.ones((400, 400), bool)), "dijkstra")
        for action in (
            lambda: navbench.run(MAZE, "dijkstra", repeat=10000),
            lambda: navbench.run(MAZE, Endless),
            lambda: finder.find_paths(np.zeros((10**6, 2)), np.full((10**6, 2), 399)),
        ):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, action)


class Publishing(ScratchTest):
    @classmethod
    def setUpClass(cls):
        cls.rows = navbench.run(MAZE, ["astar", "tra:f=1", "tra"], every=25, radius=[0, 0.4], repeat=1)

    def test_each_kind_is_a_figure_and_the_callers_style_stays(self):
        import matplotlib.figure
        from navbench.plots.figures import KINDS

        before = dict(matplotlib.rcParams.items())
        for kind in [kind for kind in KINDS if kind != "edits"]:  # That needs a changing map.
            figure = navbench.plot(self.rows, kind, radius=0.4, against="excess", frame_us=50)
            self.assertIsInstance(figure, matplotlib.figure.Figure)
            self.assertTrue(figure.axes[0].has_data(), kind)
        figure = navbench.plot(
            self.rows[self.rows.radius == 0], algorithms=["tra"], names={"tra": "Mine"}, width="column"
        )
        self.assertEqual([line.get_label() for line in figure.axes[0].lines], ["Mine"])
        figure.savefig(self.folder / "a.pdf")
        self.assertNotIn(b"/Type3", (self.folder / "a.pdf").read_bytes())
        self.assertEqual(dict(matplotlib.rcParams.items()), before)

    def test_a_choice_that_is_missing_or_wrong_is_named(self):
        for options, remedy in (
            ({}, "radius=, as one of 0, 0.4"),
            ({"kind": "pie"}, "choose from time"),
            ({"radius": 1}, "choose from 0, 0.4"),
            ({"kind": "sweep"}, "parameter=, as one of f, radius"),
            ({"kind": "scatter", "radius": 0, "algorithms": ["tra"]}, "a second algorithm"),
        ):
            self.assertRaisesRegex(navbench.InputError, remedy, navbench.plot, self.rows, **options)

    def test_the_methods_count_the_passes_that_were_added(self):
        rows = navbench.run(MAZE, "astar,jps", every=100)
        self.assertIn("timed once", navbench.cite(rows, methods="text"))
        record = navbench.record(rows)
        record["meta"]["max_passes"] = 40
        rows.attrs["record"] = json.dumps(record)
        self.assertIn("timed up to 40 times", navbench.cite(rows, methods="text"))

    def test_citations_need_no_file(self):
        self.assertIn("{demyen2006,", navbench.cite(self.rows))
        self.assertIn("radius 0 and 0.4", navbench.cite(self.rows, "text"))


class Benchmark(ScratchTest):
    def test_the_libraries_agree_on_lengths(self):
        script, maze = ROOT / "scripts" / "compare_python.py", ROOT / "maps" / "maze.map"
        run = self.call(
            sys.executable, "-B", script, maze, MAZE, "--every", 100, "--navbench", NAVBENCH, PYTHONPATH=PACKAGES
        )
        self.assertRegex(run.stdout, r"SciPy \| \d")


class Floors(ScratchTest):
    LEVEL, LINKS = (ROOT / "examples/maps" / name for name in ("storeys.obj", "storeys.links.csv"))

    def test_places_have_three_coordinates(self):
        finder = navbench.Pathfinder(navbench.Map(self.LEVEL), "polyanya")
        route = finder.find_path((13, 0, 5), (13, 4, 5))
        np.testing.assert_allclose(route.points, [[13, 0, 5], [2, 0, 4], [12, 4, 4], [13, 4, 5]], atol=1e-6)
        self.assertAlmostEqual(route.surface_length - route.length, np.hypot(10, 4) - 10, 5)
        self.assertIn('class="path"', route.draw().svg)
        self.assertEqual(finder.find_paths([[13, 0, 5]], [[13, 4, 5]])[0].surface_length, route.surface_length)
        self.assertAlmostEqual(finder.nearest_reachable((1, 0, 1), (30, 4, 5))[1], 4, 5)
        self.assertRaisesRegex(navbench.InputError, "floors at the heights", finder.find_path, (13, 5), (1, 1))

    def test_an_algorithm_sees_heights_and_links(self):
        seen = {}

        class Drop(navbench.Algorithm):
            model, layers = "plane", "links"

            def find_path(self, start, goal):
                link = self.map.links[0]
                seen["heights"] = [self.map.heights[self.map.triangles[end]].max() for end in self.end_triangles]
                seen["scale"] = link.cost / 3
                return [start, link.entrance, link.exit, goal]

        world = navbench.Map(self.LEVEL, links=self.LINKS)
        self.assertAlmostEqual(navbench.Pathfinder(world, Drop).find_path((1, 4, 12.5), (1, 0, 15.5)).cost, 4, 5)
        np.testing.assert_allclose(np.divide(seen["heights"], seen["scale"]), [4, 0], atol=1e-6)
        Drop.layers = "floors"
        self.assertRaisesRegex(navbench.Unsupported, "links", navbench.Pathfinder, world, Drop)

    def test_the_report_draws_queries_again(self):
        rows = navbench.run(self.LEVEL, links=self.LINKS, algorithms=["polyanya"], queries=10, repeat=1)
        page = navbench.report(rows, self.folder / "r.html").read_text()
        self.assertIn('"points": [[', page.replace('"points":[[', '"points": [['))
        self.assertNotIn("not drawn", page)
        self.assertNotIn(str(ROOT), page)


if __name__ == "__main__":
    unittest.main()
