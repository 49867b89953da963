#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/world/cell.hpp"
#include "io/text/text_file.hpp"

namespace navbench {

inline constexpr double kTimeStep = 1.0 / 16;  // of a second

enum class GroupPlan : std::uint8_t { shared, each, field };
constexpr std::array<std::string_view, 3> names_of(GroupPlan) { return {"shared", "each", "field"}; }

enum class SteeringKind : std::uint8_t { navbench, detour };
constexpr std::array<std::string_view, 2> names_of(SteeringKind) { return {"navbench", "detour"}; }

// Places are as a query gives them, and lengths are the user's.
struct GroupOrders {
  static constexpr std::size_t kMaxAgents = 100'000;
  static constexpr double kUsualRadiiPerSecond = 4;

  Point start;
  std::optional<Point> goal;  // an idle group has none
  std::size_t agents = 100;
  double radius = 0.4;
  std::optional<double> speed = {};
  std::string name = "1";
  std::string origin = {};  // where a file states it, as FILE:LINE

  double top_speed() const { return speed.value_or(kUsualRadiiPerSecond * radius); }
};

// A rectangle of cells becomes a wall, or land.
struct MapChange {
  double time = 0;
  CellBox box;
  bool blocks = true;
  std::string origin = {};
};

// All that a simulation is told.
struct Scene {
  std::vector<GroupOrders> groups;
  std::vector<MapChange> changes = {};
  GroupPlan plan = GroupPlan::shared;
  SteeringKind steering = SteeringKind::navbench;
  std::uint64_t seed = 1;
  std::string spec = "tra";
  bool seeks_nearest = false;
  std::size_t max_steps = 1'000'000;
  std::size_t max_frames = 600;
};

// Fills in the groups and the changes. What a group leaves out is as in `usual`. See docs/groups.md.
void read_scene(TextFile file, const GroupOrders& usual, Scene& scene);

}  // namespace navbench
