#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include "core/search/algorithm.hpp"

namespace navbench {

// findPath and findStraightPath, and what can be read from them afterwards.
class DetourSearch {
 public:
  struct End {
    dtPolyRef polygon = 0;
    std::array<float, 3> position{};
  };

  // `scale` is of Detour's units to the world's own, and `origin` is as in a Frame.
  void prepare(const dtNavMesh& mesh, std::size_t polygon_count, std::size_t tile_count, std::size_t max_nodes,
               double scale, Point origin = {});
  const dtNavMeshQuery& query() const { return query_; }
  const dtQueryFilter& filter() const { return filter_; }

  void forget() { channel_size_ = 0; }
  // `ok`, `no_path`, or `limit` where the pool ran out.
  Status run(const End& start, const End& goal, const SearchClock& clock, Answer& answer);
  // Likewise, but it stops short of findStraightPath.
  Status find_channel(const End& start, const End& goal, const SearchClock& clock, Answer& answer);
  std::span<const dtPolyRef> channel() const { return std::span(channel_).first(channel_size_); }

  // Calls visit(position) for each bend of the path that was found.
  template <class Visit>
  void for_each_bend(Visit visit) const {
    for (std::ptrdiff_t i = 1; i + 1 < corner_count_; ++i) visit(corners_.data() + 3 * i);
  }

  void sketch(Sketch& sketch, const std::function<Point(const float*)>& to_plane) const;

 private:
  std::span<const dtNode> nodes() const;
  void report_search(const SearchClock& clock, SearchStatistics& statistics) const;
  void trace(const SearchClock& clock) const;

  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  double scale_ = 1;
  Point origin_;
  std::vector<dtPolyRef> channel_;
  int channel_size_ = 0;
  std::vector<float> corners_;
  int corner_count_ = 0;
};

// On the polygons that the user brought or baked.
std::unique_ptr<Planner> make_detour_on_surface(World& world, const Settings& settings);

}  // namespace navbench
