#include "front/python/python_algorithm.hpp"

#include <mutex>

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "algorithms/plugin/plugin_planner.hpp"
#include "core/base/names.hpp"
#include "front/python/interrupt.hpp"

namespace navbench {
namespace {

namespace py = pybind11;

// Any thread may drop it.
std::shared_ptr<py::object> share(py::object object) {
  return {new py::object(std::move(object)), [](py::object* shared) {
            const py::gil_scoped_acquire lock;
            delete shared;
          }};
}

struct Declaration {
  navbench_algorithm code{};
  std::string name;
  std::vector<std::string> counters;
  std::vector<const char*> counter_names;
  std::shared_ptr<py::object> adapter;
};

template <class Number>
py::array_t<Number> copy_of(const Number* values, py::ssize_t rows, py::ssize_t columns) {
  return py::array_t<Number>({rows, columns}, values);
}

py::dict describe_cells(const navbench_grid& grid, CellBox box) {
  using pybind11::literals::operator""_a;
  const py::ssize_t rows = box.most.y - box.least.y;
  const py::ssize_t columns = box.most.x - box.least.x;
  py::array_t<bool> walkable({rows, columns});
  py::array_t<std::uint8_t> moves({rows, columns});
  py::array_t<double> step_costs({rows, columns, py::ssize_t{kDirections}});
  bool* next_walkable = walkable.mutable_data();
  std::uint8_t* next_moves = moves.mutable_data();
  double* next_cost = step_costs.mutable_data();
  box.for_each([&](Cell place) {
    const std::int32_t cell = place.y * grid.width + place.x;
    *next_walkable++ = grid.walkable[cell] != 0;
    *next_moves++ = grid.moves[cell];
    for (unsigned direction = 0; direction < kDirections; ++direction)
      *next_cost++ =
          has(grid.moves[cell], direction) ? navbench_step_cost(&grid, cell, static_cast<int>(direction)) : kInfinity;
  });
  return py::dict("walkable"_a = walkable, "moves"_a = moves, "step_costs"_a = step_costs, "min_cost"_a = grid.min_cost,
                  "diagonal_cost"_a = grid.diagonal_cost);
}

py::dict describe_map(const navbench_setup& setup) {
  using pybind11::literals::operator""_a;
  if (const navbench_mesh* const mesh = setup.mesh) {
    py::list links;
    for (const auto& [entrance, exit, entrance_triangle, exit_triangle, cost] :
         std::span(mesh->links, mesh->link_count))
      links.append(py::make_tuple(py::make_tuple(entrance.x, entrance.y), py::make_tuple(exit.x, exit.y),
                                  entrance_triangle, exit_triangle, cost));
    const py::object heights =
        mesh->heights == nullptr ? py::object(py::none()) : py::array_t<double>(mesh->vertex_count, mesh->heights);
    return py::dict("radius"_a = setup.radius, "heights"_a = heights, "links"_a = links,
                    "vertices"_a = copy_of(reinterpret_cast<const double*>(mesh->vertices), mesh->vertex_count, 2),
                    "triangles"_a = copy_of(mesh->origins, mesh->triangle_count, 3),
                    "twins"_a = copy_of(mesh->twins, mesh->triangle_count, 3),
                    "widths"_a = copy_of(mesh->widths, mesh->triangle_count, 3));
  }
  const navbench_grid& grid = *setup.grid;
  return describe_cells(grid, {{0, 0}, {grid.width, grid.height}});
}

// Call it under the interpreter's lock.
[[noreturn]] void translate(py::error_already_set& error) {
  if (error.matches(PyExc_KeyboardInterrupt)) throw Interrupted();
  const py::module_ python_side = py::module_::import("navbench.algorithm");
  if (error.matches(py::module_::import("navbench").attr("Unsupported"))) throw Unsupported(py::str(error.value()));
  throw WrongAnswer(python_side.attr("describe_error")(error.value(), error.trace() ? error.trace() : py::none())
                        .cast<std::string>());
}

// Python code does not ask the clock, so a watcher raises an exception in it when it must stop.
class PythonPlanner {
 public:
  PythonPlanner(const Declaration& declaration, const navbench_setup& setup) {
    const py::gil_scoped_acquire lock;
    try {
      search_ = share(declaration.adapter->attr("prepare")(describe_map(setup)));
      stop_type_ = share(py::module_::import("navbench.algorithm").attr("StopSearch"));
    } catch (py::error_already_set& error) {
      translate(error);
    }
    watcher_ = start_watching([this] { stop_if_due(); });
  }
  PythonPlanner(const PythonPlanner&) = delete;
  PythonPlanner& operator=(const PythonPlanner&) = delete;
  ~PythonPlanner() {
    // The watcher may be waiting for the lock.
    const py::gil_scoped_acquire lock;
    const py::gil_scoped_release unlocked;
    watcher_ = {};
  }

  int find_path(const navbench_query& query, navbench_answer& answer) {
    const py::gil_scoped_acquire lock;
    try {
      const py::object result = call_watched(query);
      if (result.is_none()) return NAVBENCH_NO_PATH;
      const auto [points, expanded, generated, counters] = result.cast<
          std::tuple<py::array_t<double, py::array::c_style>, std::uint64_t, std::uint64_t, std::vector<double>>>();
      points_.resize(points.size() / 2);
      for (py::ssize_t i = 0; i < std::ssize(points_); ++i) points_[i] = {points.at(i, 0), points.at(i, 1)};
      std::ranges::copy(counters, answer.counters);
      answer = {.points = points_.data(), .point_count = points_.size(), .expanded = expanded, .generated = generated};
      return NAVBENCH_OK;
    } catch (py::error_already_set& error) {
      if (!error.matches(*stop_type_)) translate(error);
      return NAVBENCH_LIMIT;
    }
  }

  void begin_walk(const navbench_query& query) {
    tell([&] {
      search_->attr("begin_walk")(py::make_tuple(query.start.x, query.start.y),
                                  py::make_tuple(query.goal.x, query.goal.y));
    });
  }

  void follow_change(const navbench_grid& grid, CellBox box) {
    tell([&] { search_->attr("follow_change")(box.least.x, box.least.y, describe_cells(grid, box)); });
  }

 private:
  static void tell(const std::function<void()>& call) {
    const py::gil_scoped_acquire lock;
    try {
      call();
    } catch (py::error_already_set& error) {
      translate(error);
    }
  }

  py::object call_watched(const navbench_query& query) {
    watch(&query);
    const auto unwatch = [](PythonPlanner* planner) { planner->watch(nullptr); };
    const std::unique_ptr<PythonPlanner, decltype(unwatch)> watched(this);
    return (*search_)(py::make_tuple(query.start.x, query.start.y), py::make_tuple(query.goal.x, query.goal.y),
                      query.start_place, query.goal_place);
  }

  void watch(const navbench_query* query) {
    const std::lock_guard lock(mutex_);
    query_ = query;
    thread_ = PyThread_get_thread_ident();
    if (std::exchange(has_raised_, false)) PyThreadState_SetAsyncExc(thread_, nullptr);
  }

  void stop_if_due() {
    const auto is_due = [&] { return query_ != nullptr && query_->must_stop(query_) != 0; };
    if (const std::lock_guard lock(mutex_); !is_due()) return;
    const py::gil_scoped_acquire interpreter;
    const std::lock_guard lock(mutex_);
    if (is_due()) has_raised_ = PyThreadState_SetAsyncExc(thread_, stop_type_->ptr()) > 0;
  }

  std::shared_ptr<py::object> search_;
  std::shared_ptr<py::object> stop_type_;
  std::vector<navbench_point> points_;
  std::mutex mutex_;  // for the next three
  const navbench_query* query_ = nullptr;
  unsigned long thread_ = 0;
  bool has_raised_ = false;
  std::jthread watcher_;
};

std::shared_ptr<Declaration> declare(const py::handle& adapter) {
  auto declaration = std::make_shared<Declaration>();
  declaration->name = "python:" + adapter.attr("name").cast<std::string>();
  declaration->counters = adapter.attr("counters").cast<std::vector<std::string>>();
  for (const std::string& name : declaration->counters) declaration->counter_names.push_back(name.c_str());
  declaration->adapter = share(py::reinterpret_borrow<py::object>(adapter));
  declaration->code = {
      .version = NAVBENCH_PLUGIN_VERSION,
      .name = declaration->name.c_str(),
      .model = static_cast<std::int32_t>(parse_name<Model>(adapter.attr("model").cast<std::string>(), "model")),
      .rules = adapter.attr("rules").cast<std::int32_t>(),
      .max_radius = adapter.attr("max_radius").cast<double>(),
      .bound = adapter.attr("bound").cast<double>(),
      .counters = declaration->counter_names.data(),
      .counter_count = declaration->counters.size(),
      // `prepare` is timed as the index, and each thread of a run has a world of its own.
      .build_index = [](const navbench_setup* setup, void** index) -> const char* {
        *index = new PythonPlanner(*static_cast<const Declaration*>(setup->context), *setup);
        return nullptr;
      },
      .make_planner = [](const navbench_setup*, const void* index, void** planner) -> const char* {
        *planner = const_cast<void*>(index);
        return nullptr;
      },
      .free_index = [](void* index) { delete static_cast<PythonPlanner*>(index); },
      .find_path =
          [](const navbench_setup*, void* planner, const navbench_query* query, navbench_answer* answer) {
            return static_cast<PythonPlanner*>(planner)->find_path(*query, *answer);
          },
      .context = declaration.get(),
      .layers = static_cast<std::int32_t>(parse_name<Layers>(adapter.attr("layers").cast<std::string>(), "layers"))};
  navbench_algorithm& code = declaration->code;
  if (adapter.attr("is_agent").cast<bool>()) {
    code.next_piece = std::exchange(code.find_path, nullptr);
    code.begin_walk = [](const navbench_setup*, void* planner, const navbench_query* query) {
      static_cast<PythonPlanner*>(planner)->begin_walk(*query);
    };
  }
  if (adapter.attr("follows_changes").cast<bool>()) {
    code.update_index = [](const navbench_setup* setup, void* index, int x0, int y0, int x1, int y1) {
      static_cast<PythonPlanner*>(index)->follow_change(*setup->grid, {{x0, y0}, {x1, y1}});
      return 0;
    };
  }
  return declaration;
}

}  // namespace

std::vector<Spec> specs_from(const py::handle& algorithm) {
  if (py::isinstance<py::str>(algorithm)) return parse_specs({algorithm.cast<std::string>()});
  const std::shared_ptr<Declaration> declaration = declare(algorithm);
  auto described = std::make_shared<Algorithm>(
      describe_plugin(std::make_shared<Plugin>(Plugin{{declaration, &declaration->code}, declaration->name})));
  described->name = declaration->name;
  described->origin = Origin::python;
  return {Spec(std::move(described), declaration->name)};
}

}  // namespace navbench
