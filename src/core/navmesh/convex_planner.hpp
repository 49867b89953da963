#pragma once

#include "core/navmesh/convex_mesh.hpp"
#include "core/navmesh/mesh_planner.hpp"
#include "core/search/planner.hpp"

namespace navbench {

// Locates the ends of a point's query on the convex mesh, and answers those queries that have no path.
//
// An end on an edge or a vertex counts as nudged into its polygon. Lengths do not notice, and no search needs a special
// case for it.
class ConvexPlanner : public Planner {
 public:
  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) final {
    const Place start = mesh_.locate(query.start, query.start_height);
    const Place goal = mesh_.locate(query.goal, query.goal_height);
    if (start.polygon == kNo<PolygonId> || goal.polygon == kNo<PolygonId>) return Status::invalid_endpoint;
    if (!mesh_.connected(start.polygon, goal.polygon)) return Status::no_path;
    if (start.polygon == goal.polygon) {
      answer.path.points = {real(start.point), real(goal.point)};
    } else if (!connect(start, goal, clock, answer)) {
      return Status::limit;
    }
    move_to_plane(mesh_.lattice(), answer.path);
    answer.proven = true;
    return Status::ok;
  }

 protected:
  using Place = ConvexMesh::Place;

  explicit ConvexPlanner(World& world) : mesh_(world.index<ConvexMesh>()) {}
  explicit ConvexPlanner(const ConvexMesh& mesh) : mesh_(mesh) {}

  // Leaves the shortest path, in lattice units. False where time ran out.
  virtual bool connect(Place start, Place goal, const SearchClock& clock, Answer& answer) = 0;

  const ConvexMesh& mesh() const { return mesh_; }

 private:
  const ConvexMesh& mesh_;
};

}  // namespace navbench
