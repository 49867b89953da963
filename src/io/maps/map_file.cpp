#include "io/maps/map_file.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/costs_file.hpp"

namespace navbench {
namespace {

struct Header {
  bool has_heights = false;
  int columns = 0;
  int rows = 0;
};

bool read_type(const TextFile& file, const std::string& type) {
  if (type == "raw") file.fail("a map of type 'raw' is another program's memory dump; save it as 'octile' there");
  if (type == "patch") file.fail("these are the patches of a changing map; give its .scen file");
  if (type != "octile" && type != "octile-corner") {
    file.fail(fmt::format("unknown map type {}; {}", quote(type), offer_choices(type, {"octile", "octile-corner"})));
  }
  return type == "octile-corner";
}

// A patch has no type of its own.
Header read_header(TextFile& file, std::optional<bool> has_heights) {
  std::optional<std::int64_t> columns;
  std::optional<std::int64_t> rows;
  while (true) {
    const auto line = file.next_filled_line();
    if (!line) file.fail("the file ends before the line 'map'; a map starts with type, height, width and map");
    const std::string lowered = lower_case(*line);
    if (lowered == "map") break;
    const auto fields = words(lowered);
    const std::string_view key = fields.front();
    if (key == "version" || (fields.size() >= 7 && parse_integer(key)))
      file.fail("this looks like a scenario, not a map; give the .map file");
    if (fields.size() != 2 || (key != "type" && key != "height" && key != "width")) {
      file.fail(fmt::format("expected 'type NAME', 'height H', 'width W' or 'map', found {}", quote(*line)));
    }
    auto& size = key == "width" ? columns : rows;
    if (key == "type" ? has_heights.has_value() : size.has_value()) {
      file.fail(fmt::format("{} is given twice; keep one", key));
    }
    if (key == "type") {
      has_heights = read_type(file, std::string(fields[1]));
      continue;
    }
    size = parse_integer(fields[1]);
    if (!size || *size < 1) file.fail(fmt::format("{} must be an integer from 1, not {}", key, quote(fields[1])));
  }
  if (!columns || !rows) file.fail("the header needs 'height' and 'width' above 'map'");
  const int extra = has_heights.value_or(false) ? 1 : 0;
  if (!is_allowed_size(*columns - extra, *rows - extra)) {
    file.fail(fmt::format("the map has {}x{} tiles; it may have 1 to {} a side and {} in all", *columns - extra,
                          *rows - extra, kMaxCellsPerSide, kMaxCells));
  }
  return {extra == 1, static_cast<int>(*columns), static_cast<int>(*rows)};
}

constexpr std::string_view kHeightDigits = "0123456789";
constexpr std::string_view kTerrainLetters = ".GSBEWT@O#gsbewto";

std::vector<std::string_view> read_rows(TextFile& file, const Header& header, std::string_view what,
                                        std::string_view alphabet, bool are_costs = false) {
  std::vector<std::string_view> rows;
  for (int y = 0; y < header.rows; ++y) {
    const auto row = file.next_filled_line();
    if (!row) {
      file.fail(fmt::format("the file ends after {} of {} rows of {}s; correct the height or fetch the file again", y,
                            header.rows, what));
    }
    if (const std::size_t bad = row->find_first_not_of(alphabet); bad != std::string_view::npos) {
      if (are_costs) {
        file.fail(fmt::format("the letter {} in column {} has no cost; add it to --costs, with 0 or 'wall' for a wall",
                              quote(row->substr(bad, 1)), bad + 1));
      }
      file.fail(fmt::format("unknown {} {} in column {}; use one of {}{}", what, quote(row->substr(bad, 1)), bad + 1,
                            alphabet,
                            alphabet == kTerrainLetters ? ", or name the walls with --blocked, or give --costs" : ""));
    }
    if (std::ssize(*row) != header.columns) {
      file.fail(fmt::format("this row has {} {}s, but the width is {}; {}", row->size(), what, header.columns,
                            std::ssize(*row) == header.rows ? "are width and height swapped?" : "correct one of them"));
    }
    rows.push_back(*row);
  }
  return rows;
}

bool is_ramp(char letter) { return letter >= 'a' && letter <= 'z'; }

Ground ground_of(char letter) {
  switch (is_ramp(letter) ? letter - 'a' + 'A' : letter) {
    case 'W':
      return Ground::water;
    case 'T':
      return Ground::trees;
    case '@':
    case 'O':
    case '#':
      return Ground::out_of_bounds;
    default:
      return Ground::land;
  }
}

char ramp_letter(const Tile& tile) {
  return tile.own_letter == '.' ? 'g' : tile.own_letter == '@' ? 'o' : lower_case({&tile.own_letter, 1})[0];
}

bool is_level(const Tile& tile, int height) {
  return tile.top_left == height && tile.top_right == height && tile.bottom_left == height &&
         tile.bottom_right == height;
}

template <class Letter>
std::string format_rows(int columns, int rows, Letter letter_at) {
  std::string text;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) text += letter_at(x, y);
    text += '\n';
  }
  return text;
}

// Letters keep their case, but for ramps.
char letter_of(char written, const Header& header) {
  return header.has_heights && is_ramp(written) ? static_cast<char>(written - 'a' + 'A') : written;
}

std::string letters_known_to(const TerrainCosts& costs, std::string_view walls, const Header& header) {
  if (costs.empty() && walls.empty()) return std::string(kTerrainLetters);
  std::string known(walls);
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (costs.empty() || letter == '#' || costs.knows(letter_of(letter, header))) known += letter;
  }
  return known;
}

TileMap read_tiles(TextFile& file, const Header& header, const TerrainCosts& costs, std::string_view walls = "") {
  std::vector<std::string_view> heights;
  if (header.has_heights) heights = read_rows(file, header, "height digit", kHeightDigits);
  const auto letters =
      read_rows(file, header, "terrain letter", letters_known_to(costs, walls, header), !costs.empty());
  const int extra = header.has_heights ? 1 : 0;
  TileMap map(header.columns - extra, header.rows - extra);
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      Tile& tile = map.at(x, y);
      tile.ground = ground_of(letters[y][x]);
      if (!costs.empty()) tile.own_letter = letter_of(letters[y][x], header);
      if (!walls.empty() && walls.find(letters[y][x]) != std::string_view::npos) tile = {};
      if (!header.has_heights) continue;
      const int reach = is_ramp(letters[y][x]) ? 1 : 0;
      const auto height = [&](int dx, int dy) { return static_cast<std::uint8_t>(heights[y + dy][x + dx] - '0'); };
      tile = {tile.ground, height(0, 0), height(reach, 0), height(0, reach), height(reach, reach), tile.own_letter};
    }
  }
  return map;
}

// The number in the next line, which is `key N`.
std::int64_t read_numbered(TextFile& file, std::string_view key) {
  const std::string line = lower_case(file.next_filled_line().value_or(""));
  const auto fields = words(line);
  const std::int64_t value = fields.size() == 2 && fields[0] == key ? parse_integer(fields[1]).value_or(-1) : -1;
  if (value < 0)
    file.fail(fmt::format("expected '{} N', found {}; check the count and the height above", key, quote(line)));
  return value;
}

}  // namespace

bool opens_grid_map(std::string_view line) {
  const std::string lowered = lower_case(line.substr(0, 100));
  const auto fields = words(lowered);
  return fields.size() == 2 && (fields[0] == "type" || fields[0] == "height" || fields[0] == "width");
}

void require_letter_costs(const TextFile& file, const TerrainCosts& costs) {
  if (costs.are_values())
    throw InputError(
        file.name(),
        "this is a map of letters, and --costs values takes numbers; give each letter a cost, as in '.=1,S=3'");
  if (costs.names().empty()) return;
  throw InputError(file.name(),
                   fmt::format("this is a map of letters, so a cost is for one letter, not for {}; correct --costs",
                               quote(costs.names().begin()->first)));
}

TileMap read_map(TextFile file, const TerrainCosts& costs, std::string_view walls) {
  if (trimmed(file.text()).empty()) file.fail("the file is empty; save or fetch it again");
  file.skip_title(opens_grid_map);
  const Header header = read_header(file, std::nullopt);
  require_letter_costs(file, costs);
  TileMap map = read_tiles(file, header, costs, walls);
  if (file.next_filled_line())
    file.fail(fmt::format("there are more rows than the height of {}; correct one of them", header.rows));
  return map;
}

Patches read_patches(TextFile file, const TerrainCosts& costs) {
  file.skip_title(opens_grid_map);
  if (words(lower_case(file.next_filled_line().value_or(""))) != std::vector<std::string_view>{"type", "patch"}) {
    file.fail("a patch file starts with 'type patch'; check the scenario's line 'patch'");
  }
  if (costs.are_values()) require_letter_costs(file, costs);
  const TerrainCosts of_letters = without_names(costs);
  Patches patches;
  for (std::int64_t count = read_numbered(file, "patches"); count > 0; --count) {
    const std::int64_t id = read_numbered(file, "patch");
    if (patches.contains(id)) file.fail(fmt::format("patch {} is given twice; keep one", id));
    patches.emplace(id, read_tiles(file, read_header(file, false), of_letters));
  }
  if (file.next_filled_line()) file.fail("there is more than the header counts; correct the count or the last height");
  return patches;
}

std::string format_patches(const Patches& patches) {
  std::string text = fmt::format("type patch\npatches {}\n", patches.size());
  for (const auto& [id, tiles] : patches) {
    const std::string as_map = format_map(tiles);
    text += fmt::format("patch {}{}", id, as_map.substr(as_map.find('\n')));
  }
  return text;
}

std::string format_map(const TileMap& map) {
  bool level = true;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) level = level && is_level(map.at(x, y), 0);
  }
  const int columns = map.width() + (level ? 0 : 1);
  const int rows = map.height() + (level ? 0 : 1);
  const auto tile_at = [&](int x, int y) {
    return map.at(std::min(x, map.width() - 1), std::min(y, map.height() - 1));
  };

  std::string text =
      fmt::format("type {}\nheight {}\nwidth {}\nmap\n", level ? "octile" : "octile-corner", rows, columns);
  if (!level) {
    text += format_rows(columns, rows, [&](int x, int y) { return kHeightDigits[tile_at(x, y).top_left]; });
  }
  return text + format_rows(columns, rows, [&](int x, int y) {
           const Tile tile = tile_at(x, y);
           if (tile.own_letter != 0) return is_level(tile, tile.top_left) ? tile.own_letter : ramp_letter(tile);
           const std::string_view letters = is_level(tile, tile.top_left) ? "@.WT" : "ogwt";
           return letters[static_cast<std::size_t>(tile.ground)];
         });
}

std::string format_free_blocked_map(const GridMap& map) {
  TileMap tiles(map.width(), map.height());
  for (const CellId id : map.ids()) {
    if (map.walkable(id)) tiles.at(map.cell(id).x, map.cell(id).y).ground = Ground::land;
  }
  return format_map(tiles);
}

}  // namespace navbench
