#pragma once

#include "engine/map.hpp"
#include "engine/reachability.hpp"

namespace navbench {

namespace engine {

// Where a path in the plane starts and ends on a grid map. A path of the grid model runs between centres.
enum class Ends : std::uint8_t {
  in_cells,  // at the Endpoints of the cell that holds the point
  exact,     // at the point
  as_given,  // a pair of integers names a cell, and any other point is exact
};

// In the user's coordinates. Without a path, the length and the cost are NaN.
struct Route {
  Status status = Status::unsupported;
  std::vector<Position> points;  // arcs are chords
  double length = NAN;
  double cost = NAN;
  bool proven = false;
  std::uint64_t expanded = 0;
  double surface_length = NAN;
};

inline constexpr std::string_view kNearestNeedsKnownMap =
    "only the whole map tells which point is nearest, so --nearest cannot go with --sight";

// One algorithm at one radius on one map, for one thread at a time. It follows the map's edits.
class Pathfinder {
 public:
  struct Options {
    double radius = 0;
    Endpoints endpoints = Endpoints::center;
    Ends ends = Ends::in_cells;
    Nanoseconds limit_per_query = kNoTimeLimit;
    std::string index_cache = {};  // a folder, for as long as the map does not change
    std::string reported_as = {};  // among the users of indexes; else it is the spec
    int sight = 0;                 // in cells, on an unknown map; 0 where the map is known
  };

  // Builds the indexes. The map outlives this. Throws InputError, Unsupported, and Interrupted where the monitor's stop
  // is requested; so may any call after an edit.
  Pathfinder(Map& map, Spec spec, Options options, BuildMonitor monitor = {});

  // The result lasts until the next call. With `or_nearest`, a goal that cannot be reached gives a partial path.
  const Route& find(Position start, Position goal, bool or_nearest = false, const std::stop_token* stop = nullptr);
  Position nearest_reachable(Position start, Position goal);

  // The two halves of find(), for whoever times, checks or draws a search, while no other thread edits the map.
  const Placement& placement() { return placement_of(usual_); }
  Planner& planner() { return *up_to_date(usual_).planner; }

  Map& map() const { return map_; }
  const Spec& spec() const { return spec_; }
  const Options& options() const { return options_; }
  // Of the indexes that it uses, as they were first built.
  const std::vector<IndexReport>& reports() const { return reports_; }

 private:
  // A planner on the map as it was after so many edits.
  struct Search {
    bool has_exact_ends = false;
    std::shared_ptr<Map::Space> space = {};
    std::uint64_t edit_count = 0;
    std::uint64_t generation = 0;
    std::unique_ptr<Planner> planner = {};
    std::optional<Placement> placement = {};
    std::optional<Reachability> reachability = {};
  };

  Search& up_to_date(Search& search);
  const Placement& placement_of(Search& search);
  std::unique_ptr<Planner> make_planner(World& world);
  std::unique_ptr<Planner> make_explorer(World& world);
  // Turns the name of a cell into a point where the other end is exact.
  Search& search_between(Position& start, Position& goal);
  bool is_exact(Point end) const;
  Point3 nearest_goal(Search& search, const Query& query);
  void run(Search& search, const Query& query, const std::stop_token* stop);
  void join(Point start, Point goal);

  Map& map_;
  Spec spec_;
  Options options_;
  BuildMonitor monitor_;
  Search usual_;
  Search exact_{true};  // made for the first exact end, since planners on cells take only centres and corners
  std::vector<IndexReport> reports_;
  Answer answer_;
  Route route_;
};

}  // namespace engine

}  // namespace navbench
