#pragma once

#include <cassert>
#include <cstdint>
#include <string_view>
#include <vector>

#include "algorithms/plane/tra/reduction.hpp"

namespace navbench {

// The sums of angles along the corridors of the reduction, which only the published bounds need.
class CorridorAngles final : public Index {
 public:
  static constexpr std::string_view kName = "corridor angles";

  explicit CorridorAngles(World& world);

  // Two steps of one corridor.
  double between(std::uint32_t first_step, std::uint32_t last_step) const {
    assert(first_step <= last_step);
    return sums_[last_step] - sums_[first_step];
  }

  IndexSize size() const override { return {bytes_of(sums_), {}}; }
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  void sum_from(std::uint32_t first_step);

  const Mesh& mesh_;
  const Reduction& reduction_;
  std::vector<double> sums_;  // from the first step of each step's corridor
};

}  // namespace navbench
