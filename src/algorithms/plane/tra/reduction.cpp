#include "algorithms/plane/tra/reduction.hpp"

#include <algorithm>

namespace navbench {

Reduction::Reduction(World& world) : nav_(world.index<NavMesh>()), mesh_(nav_.mesh()) { build(); }

void Reduction::build() {
  places_.assign(mesh_.triangle_count(), {});
  positions_.assign(mesh_.edge_count(), {});
  corridors_.clear();
  steps_.clear();
  hourglasses_ = {};
  std::vector<TriangleId> all;
  for (const TriangleId triangle : mesh_.triangles()) {
    all.push_back(triangle);
    places_[triangle].root = triangle;
    for (const EdgeId edge : edges_of(triangle)) places_[triangle].degree += mesh_.is_wall(edge) ? 0 : 1;
  }
  std::vector<TriangleId> peeled;
  peel_trees(all, peeled);
  std::for_each(peeled.rbegin(), peeled.rend(), [&](TriangleId leaf) { attach_to_parent(leaf); });
  trace_corridors(all);
}

// A leaf's way to the root is through the one neighbour that was not peeled before it.
void Reduction::peel_trees(std::span<const TriangleId> triangles, std::vector<TriangleId>& peeled) {
  peeled.clear();
  std::ranges::copy_if(triangles, std::back_inserter(peeled),
                       [&](TriangleId each) { return places_[each].degree == 1; });
  for (std::size_t done = 0; done < peeled.size();) {
    const TriangleId leaf = peeled[done++];
    for (const EdgeId edge : edges_of(leaf)) {
      if (mesh_.is_wall(edge) || is_in_tree(triangle_of(mesh_.twin(edge)))) continue;
      places_[leaf].to_root = mesh_.twin(edge);
      const TriangleId parent = triangle_of(mesh_.twin(edge));
      if (places_[parent].degree > 1 && --places_[parent].degree == 1) peeled.push_back(parent);
    }
  }
}

void Reduction::attach_to_parent(TriangleId triangle) {
  if (!is_in_tree(triangle)) return;
  Place& place = places_[triangle];
  assert(place.degree == 1);
  const Place& parent = places_[triangle_of(place.to_root)];
  place.root = parent.root;
  place.depth = parent.depth + 1;
}

bool Reduction::leads_to_core(EdgeId edge) const {
  return !mesh_.is_wall(edge) && places_[triangle_of(mesh_.twin(edge))].degree >= 2;
}

void Reduction::trace_corridors(std::span<const TriangleId> triangles) {
  // Whatever the junctions leave untraced is a ring.
  for (const int degree : {3, 2}) {
    for (const TriangleId triangle : triangles) {
      if (places_[triangle].degree == degree) trace_corridors_from(triangle);
    }
  }
}

void Reduction::trace_corridors_from(TriangleId junction) {
  for (const EdgeId way_out : edges_of(junction)) {
    if (!leads_to_core(way_out) || positions_[mesh_.twin(way_out)].corridor != kNo<CorridorId>) continue;
    Corridor corridor{.first_step = static_cast<std::uint32_t>(steps_.size()), .choke = nav_.width(way_out)};
    vertices_.clear();
    for (Step step{{}, mesh_.twin(way_out)};;) {
      corridor.last_step = static_cast<std::uint32_t>(steps_.size());
      corridor.choke = std::min(corridor.choke, nav_.width(step.entry));
      positions_[step.entry] = {corridors_.next_id(), corridor.last_step};
      steps_.push_back(step);
      if (triangle_of(step.entry) == junction || places_[triangle_of(step.entry)].degree == 3) break;
      const EdgeId onward = mesh_.twin(leads_to_core(next(step.entry)) ? next(step.entry) : previous(step.entry));
      step = {vertex_between(mesh_, step.entry, onward), onward};
      vertices_.push_back(step.added);
    }
    corridor.hourglass = hourglasses_.add(mesh_, mesh_.twin(way_out), vertices_);
    corridors_.add(corridor);
  }
}

IndexSize Reduction::size() const {
  IndexSize size{bytes_of(places_, positions_, corridors_, steps_) + hourglasses_.bytes(), {}};
  for (int degree = 0; degree <= 3; ++degree) {
    size.counts.emplace_back("degree_" + std::to_string(degree), std::ranges::count(places_, degree, &Place::degree));
  }
  size.counts.emplace_back("corridors", corridors_.size() / 2);
  return size;
}

}  // namespace navbench
