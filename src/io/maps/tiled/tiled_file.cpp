#include "io/maps/tiled/tiled_file.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/costs_file.hpp"
#include "io/maps/tiled/level.hpp"
#include "io/maps/value_grid.hpp"

namespace navbench {
namespace tiled {
namespace {

template <class Visit>
void for_each_tile(const Layer& layer, Visit visit) {
  for (const Chunk& chunk : layer.chunks) {
    const std::uint32_t* id = chunk.ids.data();
    for (std::int64_t y = 0; y < std::ssize(chunk.ids) / chunk.width; ++y) {
      for (std::int64_t x = 0; x < chunk.width; ++x, ++id) {
        if (*id != 0) visit(static_cast<double>(chunk.x + x), static_cast<double>(chunk.y + y), *id);
      }
    }
  }
}

// An infinite map reaches as far as its tiles do.
std::array<double, 4> bounds_of(const Level& level, const MapReading& reading) {
  if (reading.bounds) {
    const auto is_cell = [](double side) { return side == std::floor(side) && std::abs(side) < 1e9; };
    if (!std::ranges::all_of(*reading.bounds, is_cell))
      throw InputError("on a map of Tiled, --bounds counts cells; give integers");
    return *reading.bounds;
  }
  if (!level.is_infinite) return {0, 0, static_cast<double>(level.width), static_cast<double>(level.height)};
  std::array<double, 4> box{INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (const Layer& layer : level.layers) {
    for_each_tile(layer, [&](double x, double y, std::uint32_t) {
      box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x + 1), std::max(box[3], y + 1)};
    });
  }
  if (box[0] > box[2]) throw InputError("this infinite map has no tile to give it a size; give --bounds, in cells");
  return box;
}

// Lays the layers over each other. What --blocked names stays a wall; otherwise the topmost cost counts.
class Painter {
 public:
  Painter(const Level& level, const MapReading& reading, const TerrainCosts& costs)
      : level_(level), costs_(costs), blocked_(reading.blocked) {
    const auto [left, top, right, bottom] = bounds_of(level, reading);
    require_allowed_size(std::llround(right - left), std::llround(bottom - top));
    corner_ = {left, top};
    width_ = static_cast<int>(right - left);
    height_ = static_cast<int>(bottom - top);
  }

  MapContent run() {
    if (blocked_.empty() && costs_.empty())
      throw InputError(
          "a map of Tiled does not say what a wall is; name a layer, a property or tile ids with --blocked. " +
          offers());
    marks_.assign(static_cast<std::size_t>(width_) * height_, kEmpty);
    for (const auto& [id, labels] : level_.tile_labels) mark_for(labels);
    for (const Layer& layer : level_.layers) paint(layer);
    const bool is_empty_blocked = blocked_.matches("0");
    if (const auto term = blocked_.unused())
      throw InputError(fmt::format("--blocked names {}, which the map does not have. {}", quote(*term), offers()));
    const auto decide = [&](std::uint32_t mark) -> Tile {
      if (mark > kWall) return {.ground = Ground::land, .own_letter = static_cast<char>(mark)};
      const bool is_wall = mark == kWall || (mark == kEmpty && is_empty_blocked);
      if (is_wall || costs_.empty() || (mark == kEmpty && letter_for(costs_, "0") != '\0'))
        return tile_for("0", is_wall, costs_);
      const auto position = std::ranges::find(marks_, mark) - marks_.begin();
      const Point cell = corner_ + real({static_cast<int>(position % width_), static_cast<int>(position / width_)});
      throw InputError(fmt::format(
          "the cell ({}, {}) has no cost; add {} to --costs. {}", cell.x, cell.y,
          mark == kEmpty ? "0, which stands for no tile," : "its tile id, a property or its layer", offers()));
    };
    return {tiles_by_value(
                width_, height_, [&](std::size_t position) { return marks_[position]; }, decide),
            "",
            {corner_}};
  }

 private:
  // Any greater mark is the letter of a cost.
  enum Mark : std::uint8_t { kEmpty, kCovered, kWall };

  std::string offers() const {
    return fmt::format("Layers: {}. Properties: {}", list_values(level_.layer_names),
                       list_values({level_.properties.begin(), level_.properties.end()}));
  }

  std::uint8_t mark_for(const Labels& labels, std::uint8_t inherited = kCovered) {
    std::uint8_t mark = inherited;
    for (const std::string& label : labels) {
      const char letter = letter_for(costs_, label);
      mark = combined(mark, blocked_.matches(label) ? char{kWall} : letter);
    }
    return mark;
  }

  static std::uint8_t combined(std::uint8_t below, std::uint8_t above) {
    return below == kWall || (above < kWall && below > above) ? below : above;
  }

  void cover(Cell cell, std::uint8_t mark) {
    std::uint8_t& known = marks_[static_cast<std::size_t>(cell.y) * width_ + cell.x];
    known = combined(known, mark);
  }

  void paint(const Layer& layer) {
    const std::uint8_t layer_mark = mark_for(layer.labels);
    std::unordered_map<std::uint32_t, std::uint8_t> by_id;
    for_each_tile(layer, [&](double x, double y, std::uint32_t id) {
      const auto [known, is_new] = by_id.try_emplace(id);
      if (is_new) {
        const auto labels = level_.tile_labels.find(id);
        known->second =
            mark_for({fmt::to_string(id)},
                     labels == level_.tile_labels.end() ? layer_mark : mark_for(labels->second, layer_mark));
      }
      const Point cell = Point{x, y} - corner_;
      if (cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_)
        cover({static_cast<int>(cell.x), static_cast<int>(cell.y)}, known->second);
    });
    for (const Object& object : layer.objects) {
      const std::uint8_t mark = mark_for(object.labels, layer_mark);
      if (mark == kCovered) continue;
      ObjectShape shape = object.shape;
      for (Point& point : shape.points) point = point - corner_;
      for_each_cell_under(shape, width_, height_, [&](Cell cell) { cover(cell, mark); });
    }
  }

  const Level& level_;
  const TerrainCosts& costs_;
  BlockedTerms blocked_;
  Point corner_;
  int width_;
  int height_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace
}  // namespace tiled

bool is_tiled_map(const TextFile& file) {
  const auto opens_xml = [](std::string_view line) {
    return line.starts_with("<?xml") || line.starts_with("<!DOCTYPE map") || line.starts_with("<map ") ||
           line.starts_with("<tileset ");
  };
  if (file.find_header(opens_xml)) return true;
  const auto has = [&](std::string_view word) { return file.text().find(word) != std::string::npos; };
  return file.find_header([](std::string_view line) { return line.starts_with('{'); }) && !has("\"coordinates\"") &&
         (has("\"tilewidth\"") || has("\"layers\"") || has("\"orientation\""));
}

MapContent read_tiled_map(TextFile file, const MapReading& reading, const TerrainCosts& costs) {
  const std::filesystem::path name = file.name();
  const tiled::Level level = tiled::read_level(std::move(file));
  try {
    MapContent content = tiled::Painter(level, reading, costs).run();
    content.description = fmt::format("a map of Tiled, from the cell ({}, {}), with the layers {}; walls: {}",
                                      content.frame.origin.x, content.frame.origin.y, list_values(level.layer_names),
                                      reading.blocked.empty() ? "as --costs says" : quote(reading.blocked));
    content.companions = level.companions;
    return content;
  } catch (const InputError& error) {
    throw InputError(name, error.what());
  }
}

}  // namespace navbench
