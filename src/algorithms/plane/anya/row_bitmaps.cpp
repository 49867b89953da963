#include "algorithms/plane/anya/row_bitmaps.hpp"

namespace navbench {

RowBitmaps::RowBitmaps(World& world)
    : map_(world.grid()), words_per_line_(map_.width() / 64 + 1), words_(words_per_line_ * (map_.height() + 1)) {
  mark({{0, 0}, {map_.width(), map_.height()}});
}

void RowBitmaps::mark(CellBox cells) {
  CellBox{cells.least, cells.most.stepped(kSouthEast)}.for_each([&](Cell corner) {
    Word& word = words_[corner.y * words_per_line_ + corner.x / 64];
    const auto set = [bit = corner.x % 64](std::uint64_t& bits, bool value) {
      bits = (bits & ~(std::uint64_t{1} << bit)) | std::uint64_t{value} << bit;
    };
    set(word.walls, !map_.can_step(corner, kWest));
    set(word.open, map_.can_step(corner, kNorth));
    set(word.touched, !map_.can_step(corner, kNorthWest));
  });
}

class RowBitmaps::Updater final : public IndexUpdater {
 public:
  explicit Updater(RowBitmaps& bitmaps) : bitmaps_(bitmaps) {}

  bool update(const GridChange& change) override {
    bitmaps_.mark(change.affected);
    return false;
  }

 private:
  RowBitmaps& bitmaps_;
};

std::unique_ptr<IndexUpdater> RowBitmaps::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::make_unique<Updater>(*this);
}

}  // namespace navbench
