#pragma once

#include "core/base/names.hpp"
#include "core/geometry/path.hpp"
#include "core/rules/wall_map.hpp"
#include "core/world/query.hpp"

namespace navbench {

enum class Endpoints : std::uint8_t { center, corner };
constexpr std::array<std::string_view, 2> names_of(Endpoints) { return {"center", "corner"}; }

// Takes the user's coordinates into the own units of the world in which a model's paths lie.
class Placement {
 public:
  // The walls outlive this.
  Placement(const WallMap& walls, Model model, Endpoints endpoints)
      : walls_(walls), space_(walls.world()), model_(model), endpoints_(endpoints) {}

  // An end of a query.
  Point place(Point user) const;
  // Another program's path.
  Path adopt(const std::vector<Point>& points, const Query& query) const;

 private:
  const Frame& frame() const { return space_.frame(); }

  const WallMap& walls_;
  const World& space_;
  Model model_;
  Endpoints endpoints_;
};

}  // namespace navbench
