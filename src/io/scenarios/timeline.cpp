#include "io/scenarios/timeline.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/editing.hpp"

namespace navbench {
namespace {

MapContent starting_map(const Scenario& scenario, const MapSource& source) {
  const MapReference& map = scenario.maps.front();
  if (!scenario.starts_as_map) {
    return {.ground = TileMap(static_cast<int>(map.width), static_cast<int>(map.height), Ground::land),
            .has_hexagons = source.rule.is_on_hexagons()};
  }
  MapContent content = source.read();
  if (!content.is_grid())
    throw InputError(scenario.file, map.line, "only a grid map can change; convert this one with --cell-size first");
  return content;
}

}  // namespace

Timeline::Timeline(const Scenario& scenario, const Patches& patches, const MapSource& source)
    : scenario_(scenario),
      patches_(patches),
      rule_(source.rule),
      edits_(scenario.edits),
      original_(starting_map(scenario, source)),
      content_(original_) {}

void Timeline::check_edits() const {
  for (const Edit& edit : edits_) {
    try {
      patch_of(edit);
    } catch (const InputError& error) {
      throw InputError(scenario_.file, edit.line, error.what());
    }
  }
}

TileMap Timeline::patch_of(const Edit& edit) const {
  const Cell at{edit.x, edit.y};
  if (!edit.ground.empty()) {
    require_within(original_, at, edit.width, edit.height);
    if (lower_case(edit.ground) == Edit::kOriginal)
      return copy_patch(original_, {at, {at.x + edit.width, at.y + edit.height}});
    return at_heights_of(original_, patch_of_ground(edit.width, edit.height, edit.ground, rule_), at);
  }
  const auto patch = patches_.find(edit.patch);
  if (patch == patches_.end()) {
    const std::string& file = (scenario_.starts_as_map ? scenario_.patch_file : scenario_.maps.front()).stated_path;
    throw InputError(file.empty() ? "this row needs a patch; name their file with 'patch FILE' in the header"
                                  : fmt::format("{} has no patch {}; correct the id", file, edit.patch));
  }
  require_within(original_, at, patch->second.width(), patch->second.height());
  return scenario_.starts_as_map ? at_heights_of(original_, patch->second, at) : patch->second;
}

std::pair<Cell, TileMap> Timeline::step() {
  std::pair edit{Cell{edits_.front().x, edits_.front().y}, patch_of(edits_.front())};
  edits_ = edits_.subspan(1);
  apply_patch(content_, edit.second, edit.first);
  return edit;
}

}  // namespace navbench
