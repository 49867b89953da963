#pragma once

#include <cstdint>
#include <string_view>

#include "core/world/world.hpp"

namespace navbench {

// Which cells can reach each other, so that no search floods the map to learn that there is no path.
class Components final : public Index {
 public:
  static constexpr std::string_view kName = "components";

  explicit Components(World& world);

  // From 0, for a walkable cell.
  std::uint32_t of(CellId cell) const { return labels_[cell]; }
  std::uint32_t count() const { return count_; }
  IndexSize size() const override { return {bytes_of(labels_), {{"components", count_}}}; }

  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Updater;

  IdVector<CellId, std::uint32_t> labels_;
  std::uint32_t count_ = 0;
};

}  // namespace navbench
