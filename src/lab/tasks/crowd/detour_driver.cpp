#include "lab/tasks/crowd/detour_driver.hpp"

#include "core/base/error.hpp"

#ifdef NAVBENCH_HAS_DETOUR

#include <DetourCrowd.h>
#include <DetourNode.h>

#include "core/navmesh/detour/detour_mesh.hpp"

namespace navbench {
namespace {

// Detour keeps the first 32 agents that it finds in this range, and not the nearest. With the demo's 12 radii, units in
// a dense group miss their neighbours and walk through them.
constexpr double kSightInRadii = 4;

// The other settings are those of Recast's own demo, with its "good" quality of avoidance. One mesh serves all units,
// so it is eroded for the largest.
//
// Agents are handed their paths. DetourCrowd's own queue of requests does 100 iterations of search in each update, so
// most of a large group would stand and wait for it, and its arrival times would measure that.
class DetourDriver final : public Driver {
 public:
  DetourDriver(const CrowdMap& map, Crowd& crowd, CrowdCosts& costs)
      : mesh_(map.world().index<DetourMesh>(map.scale(), std::size_t{1})),
        scale_(map.scale()),
        units_(crowd.units()),
        costs_(costs),
        targets_(units_.size()),
        is_cut_short_(units_.size()) {
    // Its grid of neighbours numbers four entries for each agent in 16 bits.
    constexpr std::size_t kMaxAgents = 16'383;
    if (units_.size() > kMaxAgents) throw InputError("DetourCrowd takes up to 16383 units; lower --agents");
    const std::size_t nodes = std::min<std::size_t>(mesh_.polygon_count() * DT_MAX_STATES_PER_NODE + 4, DT_NULL_IDX);
    if (!crowd_.init(static_cast<int>(units_.size()), length(1), &mesh_.nav_mesh()) ||
        dtStatusFailed(query_.init(&mesh_.nav_mesh(), static_cast<int>(nodes))))
      throw std::bad_alloc();
    dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 3;
    crowd_.setObstacleAvoidanceParams(0, &avoidance);
    for (Unit& unit : units_) {
      add_agent(unit);
      if (!unit.is_settled) unit.remaining = INFINITY;
    }
    add_time(costs_.planning_ns, [&] {
      for (std::size_t id = 0; id < units_.size(); ++id) {
        const Group& group = crowd.groups()[units_[id].group];
        // As in a game, each is sent to where it would stand if the formation held.
        const Point in_formation = units_[id].position + (group.goal - group.start);
        const bool holds = crowd.time() == 0 && group.area && group.area->contains(in_formation);
        if (group.area) send_to(id, units_[id].slot.value_or(holds ? in_formation : group.goal));
      }
    });
  }

  void send_to_slot(std::size_t unit, const std::vector<Point>& line) override {
    if (line.back() != targets_[unit]) send_to(unit, line.back());
  }

  void step(double seconds) override {
    for (std::size_t id = 0; id < units_.size(); ++id) {
      if (is_cut_short_[id] && crowd_.getAgent(static_cast<int>(id))->corridor.getPathCount() < kMaxCorridor / 4)
        add_time(costs_.planning_ns, [&] { find_corridor(id); });
    }
    add_time(costs_.steering_ns, [&] { crowd_.update(static_cast<float>(seconds), nullptr); });
    ++steps_;
    for (std::size_t id = 0; id < units_.size(); ++id) read_back(id, seconds);
  }

 private:
  static constexpr int kMaxCorners = 256;
  static constexpr int kMaxCorridor = 255;  // the polygons that an agent can hold

  float length(double crowd_length) const { return static_cast<float>(crowd_length * scale_ * mesh_.scale()); }
  Point from_detour(const float* position) const { return mesh_.to_plane(position) * (1 / scale_); }

  void add_agent(const Unit& unit) {
    const dtCrowdAgentParams parameters{.radius = length(unit.radius),
                                        .height = 1,
                                        .maxAcceleration = length(unit.speed * unit.pace() / kSecondsToTopSpeed),
                                        .maxSpeed = length(unit.speed),
                                        .collisionQueryRange = length(kSightInRadii * unit.radius),
                                        .pathOptimizationRange = length(30 * unit.radius),
                                        .separationWeight = 2,
                                        .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                                                       DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
    const int id = crowd_.addAgent(mesh_.to_detour(unit.position * scale_).data(), &parameters);
    const DetourMesh::Position velocity = mesh_.to_detour(unit.velocity * scale_);
    std::ranges::copy(velocity, crowd_.getEditableAgent(id)->vel);
  }

  void send_to(std::size_t id, Point target) {
    dtPolyRef polygon = 0;
    DetourMesh::Position nearest{};
    query_.findNearestPoly(mesh_.to_detour(target * scale_).data(), crowd_.getQueryHalfExtents(), crowd_.getFilter(0),
                           &polygon, nearest.data());
    targets_[id] = target;
    if (crowd_.requestMoveTarget(static_cast<int>(id), polygon, nearest.data())) find_corridor(id);
  }

  // Answers the agent's request as the queue would.
  void find_corridor(std::size_t id) {
    dtCrowdAgent& agent = *crowd_.getEditableAgent(static_cast<int>(id));
    std::array<dtPolyRef, kMaxCorridor> path;
    int count = 0;
    ++costs_.searches;
    const dtStatus status = query_.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                                            crowd_.getFilter(0), path.data(), &count, kMaxCorridor);
    is_cut_short_[id] = dtStatusDetail(status, DT_BUFFER_TOO_SMALL);
    if (dtStatusFailed(status)) return;

    DetourMesh::Position end{};
    query_.closestPointOnPoly(path[count - 1], agent.targetPos, end.data(), nullptr);
    agent.corridor.setCorridor(end.data(), path.data(), count);
    agent.boundary.reset();
    agent.partial = dtStatusDetail(status, DT_PARTIAL_RESULT);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    agent.targetReplanTime = 0;
  }

  void read_back(std::size_t id, double seconds) {
    constexpr std::size_t kStepsBetweenMeasures = 8;
    const dtCrowdAgent& agent = *crowd_.getAgent(static_cast<int>(id));
    Unit& unit = units_[id];
    const Point position = from_detour(agent.npos);
    unit.velocity = (position - unit.position) * (1 / seconds);
    unit.position = position;
    if (!unit.is_making_for_slot && (steps_ + id) % kStepsBetweenMeasures != 0) return;

    // Its corridor may stop short of the target.
    std::array<float, 3 * kMaxCorners> corners;
    int count = 0;
    query_.findStraightPath(agent.npos, agent.corridor.getTarget(), agent.corridor.getPath(),
                            agent.corridor.getPathCount(), corners.data(), nullptr, nullptr, &count, kMaxCorners);
    Point last = position;
    const double earlier = std::exchange(unit.remaining, 0);
    for (int i = 0; i < count; ++i) {
      const Point corner = from_detour(&corners[3 * i]);
      unit.remaining += distance(std::exchange(last, corner), corner);
    }
    unit.remaining += distance(last, from_detour(agent.targetPos));
    // A long way comes in pieces, and each may show it to be longer. That is no lack of progress.
    if (unit.remaining > earlier + kSight) unit.least_remaining = INFINITY;
  }

  const DetourMesh& mesh_;
  double scale_;
  std::span<Unit> units_;
  CrowdCosts& costs_;
  std::vector<Point> targets_;
  std::vector<bool> is_cut_short_;  // its corridor holds only the first part of its path
  dtCrowd crowd_;
  dtNavMeshQuery query_;
  std::size_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Driver> make_detour_driver(const CrowdMap& map, Crowd& crowd, CrowdCosts& costs) {
  return std::make_unique<DetourDriver>(map, crowd, costs);
}

}  // namespace navbench

#else

std::unique_ptr<navbench::Driver> navbench::make_detour_driver(const CrowdMap&, Crowd&, CrowdCosts&) {
  throw InputError("this build has no DetourCrowd; install librecast-dev, and build again");
}

#endif
