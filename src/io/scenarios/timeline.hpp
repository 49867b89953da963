#pragma once

#include <span>

#include "core/world/scenario.hpp"
#include "io/maps/map_source.hpp"

namespace navbench {

// A changing map, as it stands at each query.
class Timeline {
 public:
  // The scenario and the patches outlive this. The source gives the rule, and is read if the scenario starts as a map.
  Timeline(const Scenario& scenario, const Patches& patches, const MapSource& source);

  // Throws InputError for the first edit that cannot be made. All that follows takes it that there is none.
  void check_edits() const;

  const MapContent& content() const { return content_; }
  bool changes_before(std::size_t query) const { return !edits_.empty() && edits_.front().next_query <= query; }
  std::size_t edits_left() const { return edits_.size(); }

  // Makes one edit, and returns the cell of its top left and what it wrote there.
  std::pair<Cell, TileMap> step();

  void skip_to(std::size_t query) {
    while (changes_before(query)) step();
  }

 private:
  TileMap patch_of(const Edit& edit) const;

  const Scenario& scenario_;
  const Patches& patches_;
  MovementRule rule_;
  std::span<const Edit> edits_;
  MapContent original_;
  MapContent content_;
};

}  // namespace navbench
