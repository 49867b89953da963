#include "algorithms/plane/tra/reduction.hpp"
#include "core/base/stamped.hpp"
#include "core/navmesh/mesh_editor.hpp"

namespace navbench {

// An edit can close a cycle only through the triangles that it touched and their ways to their roots. So those are put
// back and peeled again, and the corridors that meet a changed triangle are traced again. New corridors are appended.
class Reduction::Updater final : public IndexUpdater {
 public:
  // The mesh has been replaced by one that can be edited.
  explicit Updater(Reduction& reduction) : reduction_(reduction), mesh_(reduction.mesh_), places_(reduction.places_) {
    reduction.build();
    live_steps_ = reduction.steps_.size();
  }

  bool update(const GridChange& /*change*/) override {
    const MeshChange& change = reduction_.nav_.last_change();
    if (change.has_more_ids) {
      places_.resize(mesh_.triangle_count());
      reduction_.positions_.resize(mesh_.edge_count());
      is_listed_ = StampedSet<TriangleId>(mesh_.triangle_count());
    }
    untraced_.clear();
    for (const TriangleId triangle : change.removed) {
      for (const EdgeId edge : edges_of(triangle)) forget_corridor(edge);
      places_[triangle] = {};
    }
    put_back(change);
    peel_again();

    reduction_.first_new_step_ = static_cast<std::uint32_t>(reduction_.steps_.size());
    reduction_.trace_corridors(untraced_);
    live_steps_ += reduction_.steps_.size() - reduction_.first_new_step_;
    if (reduction_.steps_.size() > 3 * live_steps_ + mesh_.triangle_count()) compact();
    return false;
  }

 private:
  // Corridors name their vertices, so every triangle at a new vertex counts as touched.
  void put_back(const MeshChange& change) {
    is_listed_.clear();
    listed_.clear();
    for (const VertexId vertex : change.new_vertices) {
      mesh_.for_each_edge_from(vertex, [&](EdgeId edge) {
        if (!is_listed_.insert(triangle_of(edge))) return;
        listed_.push_back(triangle_of(edge));
        forget_corridors_at(triangle_of(edge));
      });
    }
    old_degrees_.clear();
    for (std::size_t done = 0; done < listed_.size();) {
      const TriangleId triangle = listed_[done++];
      const Place old = std::exchange(places_[triangle], {.root = triangle});
      old_degrees_.push_back(old.degree);
      // A parent that was removed may be spare by now.
      if (old.to_root != kNo<EdgeId> && is_listed_.insert(triangle_of(old.to_root)))
        listed_.push_back(triangle_of(old.to_root));
    }
    for (const TriangleId triangle : listed_) {
      int neighbours = 0;
      int children = 0;
      for_each_neighbour(triangle,
                         [&](TriangleId beyond) { ++(reduction_.is_in_tree(beyond) ? children : neighbours); });
      // The root of a whole tree has degree 1.
      places_[triangle].degree = static_cast<std::uint8_t>(neighbours == 0 && children > 0 ? 1 : neighbours);
    }
  }

  void peel_again() {
    reduction_.peel_trees(listed_, peeled_);
    for (std::size_t i = 0; i < listed_.size(); ++i) {
      if (places_[listed_[i]].degree != old_degrees_[i]) forget_corridors_at(listed_[i]);
    }
    for (const TriangleId leaf : peeled_) {
      forget_corridors_at(leaf);
      // A parent that was not listed is in the core, and has lost a corridor.
      const EdgeId to_root = places_[leaf].to_root;
      if (to_root != kNo<EdgeId> && !is_listed_.contains(triangle_of(to_root)))
        forget_corridors_at(triangle_of(to_root));
    }
    std::for_each(peeled_.rbegin(), peeled_.rend(), [&](TriangleId leaf) { reduction_.attach_to_parent(leaf); });
    for (const std::vector<TriangleId>* const triangles : {&listed_, &peeled_}) {
      for (const TriangleId triangle : *triangles) attach_descendants(triangle);
    }
  }

  // As far as their roots or depths change.
  void attach_descendants(TriangleId triangle) {
    for (pending_.assign(1, triangle); !pending_.empty();) {
      const TriangleId parent = pending_.back();
      pending_.pop_back();
      for_each_neighbour(parent, [&](TriangleId child) {
        const Place old = places_[child];
        if (old.to_root == kNo<EdgeId> || triangle_of(old.to_root) != parent) return;
        reduction_.attach_to_parent(child);
        if (places_[child].root != old.root || places_[child].depth != old.depth) pending_.push_back(child);
      });
    }
  }

  template <class Visit>
  void for_each_neighbour(TriangleId triangle, Visit visit) const {
    for (const EdgeId edge : edges_of(triangle)) {
      if (!mesh_.is_wall(edge)) visit(triangle_of(mesh_.twin(edge)));
    }
  }

  void forget_corridors_at(TriangleId triangle) {
    untraced_.push_back(triangle);
    for (const EdgeId edge : edges_of(triangle)) {
      forget_corridor(edge);
      if (!mesh_.is_wall(edge)) forget_corridor(mesh_.twin(edge));
    }
  }

  // The direction of a corridor that has this edge.
  void forget_corridor(EdgeId entry) {
    const CorridorId id = reduction_.positions_[entry].corridor;
    if (id == kNo<CorridorId>) return;
    const Corridor& corridor = reduction_.corridors_[id];
    for (std::uint32_t step = corridor.first_step; step <= corridor.last_step; ++step)
      reduction_.positions_[reduction_.steps_[step].entry] = {};
    untraced_.push_back(triangle_of(reduction_.steps_[corridor.last_step].entry));
    live_steps_ -= corridor.last_step - corridor.first_step + 1;
  }

  // Drops the corridors that are no longer in use.
  void compact() {
    const auto old_corridors = std::exchange(reduction_.corridors_, {});
    const auto old_steps = std::exchange(reduction_.steps_, {});
    const auto old_hourglasses = std::exchange(reduction_.hourglasses_, {});
    reduction_.steps_.reserve(old_steps.size());
    std::vector<Corridor> kept;
    for (const CorridorId id : old_corridors.ids()) {
      if (reduction_.positions_[old_steps[old_corridors[id].first_step].entry].corridor == id)
        kept.push_back(old_corridors[id]);
    }
    for (const Corridor& old : kept) {
      const auto first_step = static_cast<std::uint32_t>(reduction_.steps_.size());
      for (std::uint32_t step = old.first_step; step <= old.last_step; ++step) {
        reduction_.positions_[old_steps[step].entry] = {reduction_.corridors_.next_id(),
                                                        first_step + step - old.first_step};
        reduction_.steps_.push_back(old_steps[step]);
      }
      reduction_.corridors_.add({first_step, first_step + old.last_step - old.first_step, old.choke,
                                 reduction_.hourglasses_.copy(old_hourglasses, old.hourglass)});
    }
    reduction_.first_new_step_ = 0;
    assert(reduction_.steps_.size() == live_steps_);
  }

  Reduction& reduction_;
  const Mesh& mesh_;
  IdVector<TriangleId, Place>& places_;
  std::size_t live_steps_ = 0;

  // Of the change at hand.
  StampedSet<TriangleId> is_listed_{mesh_.triangle_count()};
  std::vector<TriangleId> listed_;  // the triangles that were put back
  std::vector<std::uint8_t> old_degrees_;
  std::vector<TriangleId> peeled_;
  std::vector<TriangleId> untraced_;  // corridors that start there may be missing
  std::vector<TriangleId> pending_;
};

std::unique_ptr<IndexUpdater> Reduction::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::make_unique<Updater>(*this);
}

}  // namespace navbench
