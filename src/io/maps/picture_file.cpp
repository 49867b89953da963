#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/costs_file.hpp"
#include "io/maps/grid_files.hpp"
#include "io/maps/value_grid.hpp"

namespace navbench {
namespace {

// As 0xRRGGBB.
std::uint32_t colour_on_white(Pixel pixel) {
  const auto blend = [&](std::uint32_t channel) {
    return pixel.alpha == 255 ? channel : (channel * pixel.alpha + 255 * (255 - pixel.alpha) + 127) / 255;
  };
  return blend(pixel.red) << 16 | blend(pixel.green) << 8 | blend(pixel.blue);
}

// By the luma of ITU-R BT.601.
bool is_dark(std::uint32_t colour) {
  return 299 * (colour >> 16) + 587 * (colour >> 8 & 255) + 114 * (colour & 255) < 127'500;
}

std::string colour_name(std::uint32_t colour) { return fmt::format("#{:06x}", colour); }

// The commonest first. A photograph's are counted only in part.
std::string list_colours(const Image& image) {
  constexpr std::size_t kMaxCounted = 4096;
  std::unordered_map<std::uint32_t, std::int64_t> counts;
  for (const Pixel pixel : image.pixels) {
    ++counts[colour_on_white(pixel)];
    if (counts.size() == kMaxCounted) break;
  }
  std::set<std::pair<std::int64_t, std::uint32_t>> ranked;
  for (const auto& [colour, count] : counts) ranked.emplace(-count, colour);
  std::vector<std::string> names;
  names.reserve(ranked.size());
  for (const auto& [count, colour] : ranked) names.push_back(colour_name(colour));
  return list_values(names);
}

}  // namespace

MapContent read_picture(const Image& image, const MapReading& reading, const TerrainCosts& costs) {
  BlockedTerms blocked(reading.blocked);
  const bool blocks_dark = blocked.matches("dark") || (blocked.empty() && costs.empty());
  const bool blocks_light = blocked.matches("light");
  const auto is_shade_blocked = [&](std::uint32_t colour) { return is_dark(colour) ? blocks_dark : blocks_light; };
  const bool names_colours = blocked.unused() || !costs.empty();

  // Where no colour is named, black and white stand for all, which spares a table of a photograph's colours.
  const auto colour_at = [&](std::size_t position) {
    const std::uint32_t colour = colour_on_white(image.pixels[position]);
    return names_colours ? colour : is_dark(colour) ? 0 : 0xFFFFFF;
  };
  std::size_t colours = 0;
  TileMap tiles = tiles_by_value(image.width, image.height, colour_at, [&](std::uint32_t colour) {
    constexpr std::size_t kMaxColours = 65'536;
    if (++colours > kMaxColours)
      throw InputError(fmt::format("colours can be named only in a picture of at most {}; reduce them", kMaxColours));
    const std::string name = colour_name(colour);
    const bool has_cost = letter_for(costs, name) != '\0';
    const bool is_wall = blocked.matches(name) || (is_shade_blocked(colour) && !has_cost);
    if (!is_wall && !has_cost && !costs.empty()) {
      throw InputError(
          fmt::format("the colour {} has no cost; add it to --costs, or name it in --blocked. The picture has {}", name,
                      list_colours(image)));
    }
    return tile_for(name, is_wall, costs);
  });
  if (const auto term = blocked.unused()) {
    throw InputError(fmt::format("--blocked takes 'dark', 'light' or colours of the picture, not {}. It has {}",
                                 quote(*term), list_colours(image)));
  }
  return {std::move(tiles), "a picture; walls: " + (!blocked.empty() ? reading.blocked
                                                    : blocks_dark    ? "pixels darker than mid-grey"
                                                                     : "as --costs says")};
}

std::string format_picture(const GridMap& map) {
  Image image(map.width(), map.height());
  CellBox{{0, 0}, {map.width(), map.height()}}.for_each([&](Cell cell) {
    image.pixels.push_back(map.walkable(cell) ? Pixel{255, 255, 255, 255} : Pixel{0, 0, 0, 255});
  });
  return encode_png(image);
}

}  // namespace navbench
