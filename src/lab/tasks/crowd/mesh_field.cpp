#include "lab/tasks/crowd/mesh_field.hpp"

#include "core/base/min_heap.hpp"

namespace navbench {

double MeshField::cost_at(const Label& label, Point point) const {
  const TurningPoint& turn = chains_[chains_.last_turn(label.funnel, point)];
  return turn.distance + distance(real(turn.point), point) + queueing_.delay(label.narrowest);
}

void MeshField::flood(const MeshQuery& query) {
  labels_.resize(mesh().edge_count());
  chains_.reset(query.goal.point);
  MinHeap<double, EdgeId> open;
  const auto cross = [&](EdgeId from, EdgeId way_out) {
    const EdgeId entry = mesh().twin(way_out);
    if (nav().width(way_out) < query.width || labels_[entry].is_closed || triangle_of(entry) == query.goal.triangle)
      return;
    Label label = from == kNo<EdgeId> ? Label{.funnel = chains_.open(mesh(), entry)} : labels_[from];
    if (from != kNo<EdgeId>) chains_.add(label.funnel, vertex_between(mesh(), from, entry));
    // The group does not pass through what lies within the area in which it comes to rest.
    const Point middle = (real(mesh().origin_point(entry)) + real(mesh().tip_point(entry))) * 0.5;
    if (distance(middle, real(query.goal.point)) > queueing_.open_length() / 4)
      label.narrowest = std::min(label.narrowest, nav().width(way_out));
    label = {cost_at(label, middle), label.narrowest, label.funnel, from};
    if (label.cost >= labels_[entry].cost) return;
    labels_[entry] = label;
    open.push(label.cost, entry);
  };
  for (const EdgeId way_out : edges_of(query.goal.triangle)) cross(kNo<EdgeId>, way_out);
  while (!open.empty()) {
    const EdgeId entry = open.pop().value;
    if (std::exchange(labels_[entry].is_closed, true)) continue;
    cross(entry, next(entry));
    cross(entry, previous(entry));
  }
}

bool MeshField::connect(const MeshQuery& query, const SearchClock& /*clock*/, Answer& answer) {
  if (!has_flooded()) flood(query);
  EdgeId best = kNo<EdgeId>;
  double least_cost = INFINITY;
  for (const EdgeId entry : edges_of(query.start.triangle)) {
    const double cost = labels_[entry].is_closed ? cost_at(labels_[entry], real(query.start.point)) : INFINITY;
    if (cost < least_cost) std::tie(best, least_cost) = std::pair(entry, cost);
  }
  channel_.clear();
  for (EdgeId entry = best; entry != kNo<EdgeId>; entry = labels_[entry].from) channel_.push_back(mesh().twin(entry));
  assert(!channel_.empty() || query.start.triangle == query.goal.triangle);
  disc_funnel_.pull(query, channel_, answer.path);
  return true;
}

}  // namespace navbench
