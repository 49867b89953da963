#include "core/search/components.hpp"
#include "core/search/relabeller.hpp"

namespace navbench {
namespace {

struct LabelledCells {
  const GridMap& map;
  IdVector<CellId, std::uint32_t>& labels;

  std::uint32_t label(CellId cell) const { return labels[cell]; }
  void set_label(CellId cell, std::uint32_t label) { labels[cell] = label; }
  template <class Visit>
  void for_each_neighbour(CellId cell, Visit visit) const {
    // Only lone diagonals join more than straight steps do.
    for (unsigned moves = map.moves(cell) & (map.has_lone_diagonals() ? 0xFF : 0x0F); moves != 0; moves &= moves - 1) {
      visit(map.neighbour(cell, std::countr_zero(moves)));
    }
  }
};

}  // namespace

class Components::Updater final : public IndexUpdater {
 public:
  Updater(const GridMap& map, Components& components)
      : map_(map), components_(components), relabeller_(map.id_count()) {
    for (const CellId cell : map.ids()) {
      if (map.walkable(cell)) relabeller_.count(components.of(cell));
    }
  }

  bool update(const GridChange& change) override {
    seeds_.clear();
    for (const CellId cell : change.changed_cells) {
      if (map_.walkable(cell)) {
        seeds_.push_back(cell);
      } else {
        relabeller_.forget(std::exchange(components_.labels_[cell], kNoLabel));
      }
    }
    relabeller_.repair(LabelledCells{map_, components_.labels_}, seeds_);
    components_.count_ = static_cast<std::uint32_t>(relabeller_.label_count());
    return false;
  }

 private:
  const GridMap& map_;
  Components& components_;
  Relabeller<CellId> relabeller_;
  std::vector<CellId> seeds_;
};

std::unique_ptr<IndexUpdater> Components::make_updater(const GridMap& map, double /*radius*/) {
  return std::make_unique<Updater>(map, *this);
}

}  // namespace navbench
