#pragma once

#include "front/api/shared_map.hpp"
#include "lab/judge/judge.hpp"

namespace navbench {

// One planner on a shared map, in the user's coordinates. It follows the map's edits.
class RouteFinder {
 public:
  struct Options {
    double radius = 0;
    Endpoints endpoints = Endpoints::center;
    bool has_exact_ends = false;
    Nanoseconds limit_per_query = kNoTimeLimit;
    std::string index_cache = {};
  };

  struct Found {
    Status status = Status::unsupported;
    std::vector<Point> points;  // arcs are chords
    double length = 0;
    double cost = 0;
    bool proven = false;
    std::uint64_t expanded = 0;
  };

  // Throws InputError, Unsupported, and Interrupted where the monitor's stop is requested.
  RouteFinder(std::shared_ptr<SharedMap> map, Spec spec, Options options, const BuildMonitor& monitor = {});

  // The result lasts until the next call. With `or_nearest`, a goal that cannot be reached gives a partial path.
  const Found& find(Point start, Point goal, bool or_nearest = false, const std::stop_token* stop = nullptr);
  Point nearest_reachable(Point start, Point goal);

  SharedMap& map() const { return *map_; }
  const Spec& spec() const { return spec_; }
  const Options& options() const { return options_; }
  // Of the indexes that it uses, as they were first built.
  const std::vector<IndexReport>& reports() const { return reports_; }

 private:
  void follow_edits(const BuildMonitor& monitor = {});
  Query pose(Point start, Point goal);
  Point nearest_goal(const Query& query);
  void search(const Query& query, const std::stop_token* stop);

  std::shared_ptr<SharedMap> map_;
  Spec spec_;
  Options options_;
  std::shared_ptr<SharedMap::Space> space_;
  std::uint64_t edit_count_ = 0;
  std::uint64_t generation_ = 0;
  std::optional<Judge> judge_;
  std::unique_ptr<Planner> planner_;
  std::vector<IndexReport> reports_;
  Answer answer_;
  Found found_;
};

}  // namespace navbench
