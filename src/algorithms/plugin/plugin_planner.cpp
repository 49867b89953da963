#include "algorithms/plugin/plugin_planner.hpp"

#include <cstring>

#include <fmt/format.h>

#include "algorithms/plugin/plugin_map.hpp"
#include "core/navmesh/mesh_planner.hpp"
#include "core/search/agent.hpp"

namespace navbench {
namespace {

// Tells one plug-in's index from another's.
struct PluginKey {
  std::shared_ptr<const Plugin> plugin;

  bool operator==(const PluginKey&) const = default;
  std::string text() const { return plugin->name; }
};

void require_acceptance(const char* refusal) {
  if (refusal != nullptr) throw Unsupported(refusal);
}

// A declaration of an earlier version ends before the members of an agent.
bool declares_agent(const navbench_algorithm& code) { return code.version >= 3 && code.next_piece != nullptr; }

// A plug-in's own index. Its planners share it, so that it is freed after them.
class BuiltIndex {
 public:
  BuiltIndex(World& world, std::shared_ptr<const Plugin> plugin, double radius) : plugin_(std::move(plugin)) {
    for (const std::string& text : plugin_->texts) texts_.push_back(text.c_str());
    const bool is_on_grid = code().model == NAVBENCH_GRID;
    setup_ = {is_on_grid ? &world.index<PluginGrid>().view() : nullptr,
              is_on_grid ? nullptr : &world.index<PluginMesh>().view(),
              radius,
              plugin_->values.data(),
              texts_.data(),
              code().context};
    if (code().build_index != nullptr) require_acceptance(code().build_index(&setup_, &handle_));
  }
  BuiltIndex(const BuiltIndex&) = delete;
  BuiltIndex& operator=(const BuiltIndex&) = delete;
  ~BuiltIndex() {
    if (handle_ != nullptr && code().free_index != nullptr) code().free_index(handle_);
  }

  const navbench_algorithm& code() const { return *plugin_->declaration; }
  const navbench_setup* setup() const { return &setup_; }
  void* handle() const { return handle_; }

 private:
  std::shared_ptr<const Plugin> plugin_;
  std::vector<const char*> texts_;
  navbench_setup setup_{};
  void* handle_ = nullptr;
};

class PluginIndex final : public Index {
 public:
  static constexpr std::string_view kName = "plugin";

  PluginIndex(World& world, const PluginKey& key, double radius)
      : built_(std::make_shared<BuiltIndex>(world, key.plugin, radius)) {}

  const std::shared_ptr<BuiltIndex>& built() const { return built_; }

  IndexSize size() const override {
    const auto index_bytes = built_->code().index_bytes;
    return index_bytes == nullptr ? IndexSize{.is_known = false} : IndexSize{index_bytes(built_->handle())};
  }

  std::unique_ptr<IndexUpdater> make_updater(const GridMap& /*map*/, double /*radius*/) override {
    const navbench_algorithm& code = built_->code();
    if (code.update_index == nullptr && (code.build_index != nullptr || !declares_agent(code))) return nullptr;
    return std::make_unique<FunctionUpdater>([this](const GridChange& change) {
      const auto [least, most] = change.affected;
      return !change.affected.empty() && built_->code().update_index != nullptr &&
             built_->code().update_index(built_->setup(), built_->handle(), least.x, least.y, most.x, most.y) != 0;
    });
  }

 private:
  std::shared_ptr<BuiltIndex> built_;
};

// A plug-in's own planner.
class PluginSearch {
 public:
  PluginSearch(World& world, std::shared_ptr<const Plugin> plugin, double bound)
      : world_(world), key_{std::move(plugin)}, is_optimal_(bound == 1) {}
  PluginSearch(const PluginSearch&) = delete;
  PluginSearch& operator=(const PluginSearch&) = delete;
  ~PluginSearch() {
    if (handle_ != nullptr && index_->code().free_planner != nullptr) index_->code().free_planner(handle_);
  }

  bool is_optimal() const { return is_optimal_; }

  void prepare(double radius) {
    index_ = world_.index<PluginIndex>(key_, radius).built();
    if (const auto make = index_->code().make_planner)
      require_acceptance(make(index_->setup(), index_->handle(), &handle_));
  }

  // False where it stopped at the limit. `scale` takes its path into the caller's units.
  bool run(const Point3& start, const Point3& goal, std::array<std::int32_t, 2> places, const SearchClock& clock,
           double scale, Answer& answer) {
    const ClockedQuery query = pose(start, goal, places, clock);
    navbench_answer found{.counters = answer.counters.data()};
    const int status = call(query.query, found);
    answer.statistics = {found.expanded, found.generated, found.peak_open, found.memory_bytes};
    if (status == NAVBENCH_LIMIT) return false;
    if (status == NAVBENCH_NO_PATH) throw WrongAnswer("says that there is no path, but there is one");
    if (status != NAVBENCH_OK)
      throw WrongAnswer(fmt::format("returned the status {}, which plugin.h does not have", status));
    take_path(found, scale, answer.path);
    answer.proven = is_optimal_ || found.is_proven != 0;
    return true;
  }

  void begin_walk(const Point3& start, const Point3& goal, std::array<std::int32_t, 2> places,
                  const SearchClock& clock) {
    const ClockedQuery query = pose(start, goal, places, clock);
    if (const auto begin = index_->code().begin_walk) begin(index_->setup(), handle_, &query.query);
  }

  void notice(CellBox box) {
    if (const auto tell = index_->code().notice)
      tell(index_->setup(), handle_, box.least.x, box.least.y, box.most.x, box.most.y);
  }

 private:
  struct ClockedQuery {
    navbench_query query;
    const SearchClock* clock;
  };

  static ClockedQuery pose(const Point3& start, const Point3& goal, std::array<std::int32_t, 2> places,
                           const SearchClock& clock) {
    return {{{start.plan.x, start.plan.y},
             {goal.plan.x, goal.plan.y},
             places[0],
             places[1],
             must_stop,
             start.height,
             goal.height},
            &clock};
  }

  static int must_stop(const navbench_query* query) {
    return reinterpret_cast<const ClockedQuery*>(query)->clock->expired() ? 1 : 0;
  }

  int call(const navbench_query& query, navbench_answer& found) {
    try {
      const navbench_algorithm& code = index_->code();
      return (declares_agent(code) ? code.next_piece : code.find_path)(index_->setup(), handle_, &query, &found);
    } catch (const std::bad_alloc&) {
      throw WrongAnswer("ran out of memory");
    }
  }

  static void take_path(const navbench_answer& found, double scale, Path& path) {
    constexpr std::size_t kMaxPoints = kMaxCells;
    if (found.points == nullptr || found.point_count == 0)
      throw WrongAnswer("says that it found a path, but gave no points");
    if (found.point_count > kMaxPoints || found.arc_count > (found.arcs == nullptr ? 0 : found.point_count))
      throw WrongAnswer("gave a number of points or arcs that cannot be right");
    path.points.resize(found.point_count);
    std::transform(found.points, found.points + found.point_count, path.points.begin(), [scale](navbench_point point) {
      return Point{point.x, point.y} * scale;
    });
    for (const navbench_arc& arc : std::span(found.arcs, found.arc_count))
      path.arcs.push_back({arc.from, Point{arc.centre.x, arc.centre.y} * scale, arc.sweep});
  }

  World& world_;
  PluginKey key_;
  bool is_optimal_;
  std::shared_ptr<BuiltIndex> index_;
  void* handle_ = nullptr;
};

std::array<std::int32_t, 2> places_of(Cell start, Cell goal, const GridMap& map) {
  return {start.y * map.width() + start.x, goal.y * map.width() + goal.x};
}

class PluginOnGrid final : public GridPlanner {
 public:
  PluginOnGrid(World& world, std::shared_ptr<const Plugin> plugin, double bound)
      : GridPlanner(world), search_(world, std::move(plugin), bound) {}

  void prepare(double radius) override { search_.prepare(radius); }

 private:
  bool connect(const Request& request, Answer& answer) override {
    return search_.run({request.start.centre(), NAN}, {request.goal.centre(), NAN},
                       places_of(request.start, request.goal, map()), request.clock, 1, answer);
  }

  PluginSearch search_;
};

class PluginAgent final : public Agent {
 public:
  PluginAgent(World& world, std::shared_ptr<const Plugin> plugin, double bound)
      : Agent(world), search_(world, std::move(plugin), bound) {}

  void prepare(double radius) override { search_.prepare(radius); }

  void begin_walk(const Request& request) override {
    has_only_proofs_ = true;
    search_.begin_walk({request.start.centre(), NAN}, {request.goal.centre(), NAN},
                       places_of(request.start, request.goal, map()), request.clock);
  }

  bool plan_piece(const Request& request, Piece& piece, Answer& answer) override {
    call_.clear();
    const bool has_answered = search_.run({request.start.centre(), NAN}, {request.goal.centre(), NAN},
                                          places_of(request.start, request.goal, map()), request.clock, 1, call_);
    answer.add_effort(call_);
    if (!has_answered) return false;
    answer.proven = has_only_proofs_ = has_only_proofs_ && call_.proven;
    // Its next call is promised a start from which the goal can be reached.
    piece.assign(call_.path, request.start, map());
    piece.require_legal(request.start, map());
    return true;
  }

  void notice(CellBox box) override { search_.notice(box); }

 private:
  bool is_optimal() const override { return search_.is_optimal(); }

  PluginSearch search_;
  Answer call_;
  bool has_only_proofs_ = true;
};

class PluginInPlane final : public MeshPlanner {
 public:
  PluginInPlane(World& world, std::shared_ptr<const Plugin> plugin, double bound)
      : MeshPlanner(world), search_(world, std::move(plugin), bound) {
    if (world.layers() == Layers::links) list_exits(world.surface());
  }

  void prepare(double radius) override { search_.prepare(radius); }

 private:
  void list_exits(const Surface& surface) {
    const auto island_of = [&](const Surface::Place& end) {
      return nav().leader(nav().locate(end.point, end.height), 0);
    };
    std::vector<std::pair<std::uint32_t, TriangleId>> exits;
    for (const Surface::Link& link : surface.links)
      exits.emplace_back(number(island_of(link.from)), island_of(link.to));
    exits_ = {mesh().triangle_count(), exits};
    reached_.emplace(mesh().triangle_count());
  }

  bool links_join(TriangleId start_leader, TriangleId goal_leader) override {
    if (!reached_) return false;
    reached_->clear();
    for (pending_islands_.assign(1, start_leader); !pending_islands_.empty();) {
      const TriangleId island = pending_islands_.back();
      pending_islands_.pop_back();
      for (const TriangleId exit : exits_[number(island)]) {
        if (reached_->insert(exit)) pending_islands_.push_back(exit);
      }
    }
    return reached_->contains(goal_leader);
  }

  bool connect(const MeshQuery& query, const SearchClock& clock, Answer& answer) override {
    const Lattice& lattice = nav().lattice();
    return search_.run(
        {lattice.to_plane(query.start.point), query.start.height},
        {lattice.to_plane(query.goal.point), query.goal.height},
        {static_cast<std::int32_t>(query.start.triangle), static_cast<std::int32_t>(query.goal.triangle)}, clock,
        lattice.scale(), answer);
  }

  PluginSearch search_;
  Lists<TriangleId> exits_;  // by the leader of an island: those of the islands that its links lead to
  std::optional<StampedSet<TriangleId>> reached_;
  std::vector<TriangleId> pending_islands_;
};

double declared_bound(const Plugin& plugin) {
  const navbench_algorithm& code = *plugin.declaration;
  const double bound = code.bound_for != nullptr ? code.bound_for(plugin.values.data()) : code.bound;
  if (bound == 0) return kInfinity;
  if (bound >= 1) return bound;
  throw InputError(
      fmt::format("its bound is {}; declare 1 for optimal paths, more for a factor, or 0 for none", bound));
}

}  // namespace

Algorithm describe_plugin(const std::shared_ptr<const Plugin>& plugin) {
  const navbench_algorithm& code = *plugin->declaration;
  const auto require = [](bool holds, const char* cause) {
    if (!holds) throw InputError(cause);
  };
  require(code.find_path != nullptr || declares_agent(code), "it declares no find_path; add one");
  require(code.model == NAVBENCH_GRID || !declares_agent(code),
          "only the grid model has agents; declare find_path in place of next_piece");
  require(code.model == NAVBENCH_GRID || code.model == NAVBENCH_PLANE, "its model is neither the grid nor the plane");
  require(code.rules >= NAVBENCH_DEFAULT_RULE && code.rules <= NAVBENCH_ALL_RULES_AND_HEXAGONS,
          "its rules are none that plugin.h has");
  require(code.model == NAVBENCH_GRID || code.rules == NAVBENCH_DEFAULT_RULE,
          "movement rules apply only on the grid; declare the default rule");
  require(code.max_radius >= 0, "its max_radius is negative");
  require(code.counter_count <= (code.counters == nullptr ? 0 : kMaxCounters), "it may name up to 16 counters");

  // A declaration of version 1 ends before this member.
  const std::int32_t layers = code.version >= 2 ? code.layers : std::int32_t{NAVBENCH_FLAT};
  require(layers >= NAVBENCH_FLAT && layers <= NAVBENCH_FLOORS_AND_LINKS, "its layers are none that plugin.h has");
  require(code.model == NAVBENCH_PLANE || layers == NAVBENCH_FLAT,
          "only the plane model has floors; declare NAVBENCH_FLAT");

  const double bound = declared_bound(*plugin);
  Algorithm algorithm{"plugin", code.model == NAVBENCH_GRID ? Model::grid : Model::plane,
                      code.name == nullptr ? "" : code.name,
                      bound == 1           ? "optimal"
                      : bound == kInfinity ? "some path"
                                           : "within a factor of the optimum",
                      code.max_radius};
  algorithm.make = [plugin, bound](World& world, const Settings& /*settings*/) -> std::unique_ptr<Planner> {
    if (declares_agent(*plugin->declaration)) return std::make_unique<PluginAgent>(world, plugin, bound);
    if (plugin->declaration->model == NAVBENCH_GRID) return std::make_unique<PluginOnGrid>(world, plugin, bound);
    return std::make_unique<PluginInPlane>(world, plugin, bound);
  };
  algorithm.rules = static_cast<Rules>(code.rules);
  algorithm.layers = static_cast<Layers>(layers);
  algorithm.disc_layers = std::min(algorithm.layers, Layers::floors);
  algorithm.bound = bound;
  algorithm.origin = Origin::plugin;
  for (const char* const name : std::span(code.counters, code.counter_count))
    algorithm.counters.emplace_back(name == nullptr ? "" : name);
  return algorithm;
}

}  // namespace navbench
