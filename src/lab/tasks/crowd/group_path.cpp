#include "lab/tasks/crowd/group_path.hpp"

#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

GroupPath::GroupPath(const std::vector<Point>& line, double radius) : radius_(radius), waypoints_{{line.front()}} {
  constexpr double kLongestLeg = 1.5;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const int legs = static_cast<int>(std::ceil(distance(line[i - 1], line[i]) / (kLongestLeg * radius)));
    for (int leg = 1; leg <= legs; ++leg)
      waypoints_.push_back({line[i - 1] + (line[i] - line[i - 1]) * (1.0 * leg / legs)});
  }
  for (std::size_t i = last(); i > 0; --i)
    waypoints_[i - 1].remaining = waypoints_[i].remaining + distance(waypoints_[i - 1].point, waypoints_[i].point);
}

void GroupPath::measure_room(const WallField& walls, double reach) {
  // The direction is that of a chord, so that the band turns gradually.
  constexpr double kHalfChordInRadii = 6;
  constexpr double kMargin = 0.2;
  reach_ = reach;
  std::size_t behind = 0;
  std::size_t ahead = 0;
  for (Waypoint& at : waypoints_) {
    while (waypoints_[behind].remaining > at.remaining + kHalfChordInRadii * radius_) ++behind;
    while (ahead < last() && waypoints_[ahead].remaining > at.remaining - kHalfChordInRadii * radius_) ++ahead;
    const Point chord = waypoints_[ahead].point - waypoints_[behind].point;
    at.across = chord == Point{} ? Point{0, 1} : left_normal(chord) * (1 / norm(chord));
    const auto room = [&](double side) {
      return std::max(walls.free_distance(at.point, at.across * side, reach + kMargin * radius_, 0.99 * radius_) -
                          kMargin * radius_,
                      0.0);
    };
    at.left = room(1);
    at.right = -room(-1);
  }
}

void GroupPath::keep_to_cheap_ground(const TerrainField& terrain, Queueing queueing) {
  const std::vector<Waypoint> room = waypoints_;
  std::vector<Waypoint> cheap = room;
  for (Waypoint& at : cheap) {
    const double dearest = kAboutAsCheap * terrain.cost_at(at.point);
    const auto cheap_up_to = [&](double border) {
      const double stride = std::copysign(terrain.cell_side() / 4, border);
      double offset = 0;
      while (std::abs(offset) < std::abs(border) &&
             terrain.cost_at(at.point + at.across * (offset + stride)) <= dearest)
        offset += stride;
      return std::clamp(offset, at.right, at.left);
    };
    std::tie(at.right, at.left) = std::pair(cheap_up_to(at.right), cheap_up_to(at.left));
  }
  const auto widen_to = [&](double width) {
    for (std::size_t i = 0; i <= last(); ++i) {
      const double lack = std::max(width - (cheap[i].left - cheap[i].right), 0.0);
      waypoints_[i].right = std::max(cheap[i].right - lack / 2, room[i].right);
      waypoints_[i].left = std::clamp(waypoints_[i].right + width, cheap[i].left, room[i].left);
      waypoints_[i].right = std::clamp(waypoints_[i].left - width, room[i].right, waypoints_[i].right);
    }
    return cost(terrain, queueing);
  };
  std::pair least{widen_to(0), 0.0};
  for (double width = kApart * radius_; width < reach_; width *= 1.5) least = std::min(least, {widen_to(width), width});
  widen_to(least.second);
}

double GroupPath::narrowest(Stretch stretch) const {
  double width = INFINITY;
  for (const Waypoint& at : waypoints_) {
    if (at.remaining <= stretch.entry && at.remaining >= stretch.exit)
      width = std::min(width, at.left - at.right + 2 * radius_);
  }
  return width;
}

double GroupPath::cost(const TerrainField& terrain, Queueing queueing) const {
  constexpr std::array kLanes{0.1, 0.3, 0.5, 0.7, 0.9};
  double costs = 0;
  for (const Waypoint& at : waypoints_) {
    for (const double lane : kLanes) costs += terrain.cost_at(at.in_lane(lane));
  }
  const double mean_cost = costs / static_cast<double>(kLanes.size() * waypoints_.size());
  return (waypoints_.front().remaining + queueing.delay(narrowest({INFINITY, 0}))) * mean_cost;
}

void GroupPath::keep_right_of(const GroupPath& other, double speed, double other_speed, double seconds_to_pass) {
  constexpr std::size_t kStride = 4;
  const auto time_at = [](const GroupPath& route, const Waypoint& at, double pace) {
    return (route[0].remaining - at.remaining) / pace;
  };
  for (Waypoint& at : waypoints_) {
    for (std::size_t i = 0; i <= other.last(); i += kStride) {
      const Point offset = other[i].point - at.point;
      const double beside = dot(offset, at.across);
      const bool meets = dot(at.across, other[i].across) < -0.7 &&
                         std::abs(cross(offset, at.across)) < kStride * other.radius_ &&
                         beside > std::max(at.right, -reach_ / 4) - 1 && beside < at.left + 1 &&
                         std::abs(time_at(*this, at, speed) - time_at(other, other[i], other_speed)) < seconds_to_pass;
      if (!meets) continue;
      const bool is_walled = at.left < 0.99 * reach_ || at.right > -0.99 * reach_;
      const double middle = is_walled ? (at.left + at.right) / 2 : beside / 2;
      at.left = std::clamp(middle - kApart * radius_ / 2, at.right, at.left);
      break;
    }
  }
}

std::optional<GroupPath::Stretch> GroupPath::first_crossing(const GroupPath& other,
                                                            std::optional<Stretch> within) const {
  constexpr std::size_t kStride = 2;
  const double margin = radius_ + other.radius_;
  const auto runs_through = [&](const Waypoint& at, const Waypoint& theirs) {
    if (std::abs(dot(at.across, theirs.across)) > 0.7) return false;
    if (within && (theirs.remaining > within->entry || theirs.remaining < within->exit)) return false;
    return std::ranges::any_of(std::array{0.0, 0.5, 1.0}, [&](double lane) {
      const Point offset = at.in_lane(lane) - theirs.point;
      const double beside = dot(offset, theirs.across);
      return std::abs(cross(offset, theirs.across)) < kStride * other.radius_ && beside > theirs.right - margin &&
             beside < theirs.left + margin;
    });
  };
  std::optional<Stretch> stretch;
  for (const Waypoint& at : waypoints_) {
    bool is_inside = false;
    for (std::size_t i = 0; i <= other.last() && !is_inside; i += kStride) is_inside = runs_through(at, other[i]);
    if (is_inside) stretch = {stretch ? stretch->entry : at.remaining, at.remaining};
    if (stretch && !is_inside) break;
  }
  return stretch;
}

std::size_t GroupPath::waypoint_beside(Point point) const {
  const double least_remaining = waypoints_.front().remaining - 2 * distance(waypoints_.front().point, point);
  std::size_t nearest = 0;
  for (std::size_t i = 1; i <= last() && waypoints_[i].remaining > least_remaining; ++i) {
    if (distance(waypoints_[i].point, point) < distance(waypoints_[nearest].point, point)) nearest = i;
  }
  return nearest;
}

double GroupPath::turn_at(std::size_t i) const {
  return i == 0 ? 0 : std::abs(angle_between(waypoints_[i - 1].across, waypoints_[i].across));
}

void GroupPath::limit_slopes() {
  constexpr double kSteepest = 0.35;
  const auto follow = [](Waypoint& at, const Waypoint& next_to) {
    const double rise = kSteepest * std::abs(at.remaining - next_to.remaining);
    at.left = std::min(at.left, next_to.left + rise);
    at.right = std::max(at.right, next_to.right - rise);
  };
  for (std::size_t i = 1; i <= last(); ++i) follow(waypoints_[i], waypoints_[i - 1]);
  for (std::size_t i = last(); i > 0; --i) follow(waypoints_[i - 1], waypoints_[i]);
}

void GroupPath::fit_formation(double right, double left, Queueing queueing) {
  // The outer lane is longer by the width times the turning, and the column by the area over the width. This width
  // makes their sum least.
  double turning = 0;
  for (std::size_t i = 0; i <= last(); ++i) turning += turn_at(i);
  const double width_in_bends = std::sqrt(queueing.area / std::max(turning, 1e-9));

  const std::vector<Waypoint> room = waypoints_;
  for (std::size_t i = 0; i <= last(); ++i) {
    if (turn_at(i) < 1e-3) continue;
    waypoints_[i].left = std::min(waypoints_[i].left, width_in_bends);
    waypoints_[i].right = std::max(waypoints_[i].right, -width_in_bends);
  }
  limit_slopes();
  for (std::size_t i = 0; i <= last(); ++i) {
    Waypoint& at = waypoints_[i];
    if (at.left < at.right) at.left = at.right = std::clamp((at.left + at.right) / 2, room[i].right, room[i].left);
    const double lowest = std::max(at.right, std::min(right, at.left - (left - right)));
    at.left = std::min(at.left, std::max(left, at.right + (left - right)));
    at.right = lowest;
  }
  waypoints_.back().left = waypoints_.back().right = 0;  // Every lane ends at the goal.
}

}  // namespace navbench
