// Rows of numbers: CSV, with spaces, or as JSON.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/grid_files.hpp"
#include "io/maps/value_grid.hpp"
#include "io/text/csv.hpp"
#include "io/text/json_file.hpp"

namespace navbench {
namespace {

bool opens_json_matrix(std::string_view line) {
  return line.starts_with('[') &&
         line.substr(0, 100).find_first_not_of("[] \t,0123456789.+-Etruefals") == std::string_view::npos;
}

struct FieldCount {
  std::ptrdiff_t all;
  std::ptrdiff_t numbers;
};

FieldCount count_fields(std::string_view line) {
  std::string text(line);
  std::ranges::replace_if(
      text, [](char letter) { return letter == ',' || letter == ';' || letter == '"'; }, ' ');
  const std::vector<std::string_view> fields = words(text);
  return {std::ssize(fields),
          std::ranges::count_if(fields, [](std::string_view field) { return parse_real(field).has_value(); })};
}

// With a few bad fields it is a broken row, not a title.
bool opens_number_rows(std::string_view line) {
  const auto [all, numbers] = count_fields(line);
  return numbers >= 2 && 4 * numbers >= 3 * all && !line.starts_with("# ");
}

// Its methods throw InputError, without a place.
class Matrix {
 public:
  void add(double value) {
    constexpr std::size_t kMaxValues = 65'536;
    const auto [known, is_new] = ids_.try_emplace(value, values_.size());
    if (is_new) values_.push_back(value + 0.0);
    if (values_.size() > kMaxValues)
      throw InputError(fmt::format("a matrix may have {} different values at most; round them", kMaxValues));
    cells_.push_back(known->second);
  }

  void end_row() {
    const std::int64_t count = std::ssize(cells_) - width_ * height_;
    if (height_++ == 0) width_ = count;
    if (count != width_)
      throw InputError(fmt::format("this row has {} numbers, but the first has {}; make them alike", count, width_));
    require_allowed_size(width_, height_);
  }

  MapContent decide(const TextFile& file, const MapReading& reading, const TerrainCosts& costs) const {
    require_allowed_size(width_, height_);
    if (counts_up(1, width_) || counts_up(width_, height_))
      throw InputError(
          "the first row or column seems to number the others; save the matrix without its header and index");
    std::vector<std::string> names;
    for (const auto& [value, id] : ids_) names.push_back(fmt::to_string(values_[id]));
    BlockedTerms blocked(reading.blocked);
    if (blocked.empty() && costs.empty())
      throw InputError("a matrix does not say which numbers are walls; name them with --blocked. It has " +
                       list_values(names));
    std::vector<std::string> walls;
    TileMap tiles = tiles_by_value(
        static_cast<int>(width_), static_cast<int>(height_), [&](std::size_t position) { return cells_[position]; },
        [&](std::uint32_t id) {
          const std::string name = fmt::to_string(values_[id]);
          const bool is_wall = blocked.matches(name);
          if (is_wall) walls.push_back(name);
          return tile_for(name, is_wall, costs);
        });
    if (const auto term = blocked.unused()) {
      const std::string remark =
          fmt::format("--blocked names {}, but the matrix has {}", quote(*term), list_values(names));
      if (!parse_real(*term)) throw InputError(remark);
      file.notify(file.name().string() + ": " + remark);
    }
    return {std::move(tiles), "a matrix; walls: " + list_values(walls)};
  }

 private:
  // As the labels do that pandas and spreadsheets add. The corner may hold anything.
  bool counts_up(std::int64_t stride, std::int64_t count) const {
    constexpr std::int64_t kMinLabels = 5;
    if (count < kMinLabels ||
        (values_[cells_[stride]] != 0 && values_[cells_[stride]] != 1 && values_[cells_[stride]] != 2))
      return false;
    for (std::int64_t i = 2; i < count; ++i) {
      if (values_[cells_[i * stride]] != values_[cells_[(i - 1) * stride]] + 1) return false;
    }
    return true;
  }

  std::map<double, std::uint16_t> ids_;
  std::vector<double> values_;  // by id
  std::vector<std::uint16_t> cells_;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
};

void read_json_matrix(TextFile& file, Matrix& matrix) {
  using Json = nlohmann::ordered_json;
  file.skip_title(opens_json_matrix);
  parse_json(file, [&](int depth, Json::parse_event_t event, Json& parsed, std::size_t) {
    if (depth == 2 && event == Json::parse_event_t::value && (parsed.is_number() || parsed.is_boolean())) {
      matrix.add(parsed.is_boolean() ? static_cast<double>(parsed.get<bool>()) : parsed.get<double>());
      return false;
    }
    if (depth > 1 || (event != Json::parse_event_t::array_start && event != Json::parse_event_t::array_end))
      throw InputError("a matrix is a list of rows of numbers, such as [[0, 1], [0, 0]]");
    if (depth == 1 && event == Json::parse_event_t::array_end) matrix.end_row();
    return true;
  });
}

void read_number_rows(TextFile& file, Matrix& matrix) {
  file.allow_long_lines();
  const std::string_view first = std::string_view(file.text()).substr(file.find_header(opens_number_rows).value_or(0));
  const std::ptrdiff_t columns = count_fields(first.substr(0, first.find('\n'))).all;
  file.skip_title([&](std::string_view line) {
    const auto [all, numbers] = count_fields(line);
    return opens_number_rows(line) || (all == columns && 2 * numbers >= all && !line.starts_with("# "));
  });
  char separator = 0;
  std::vector<std::string> fields;
  while (auto line = file.next_filled_line()) {
    if (line->find_first_not_of(",;\" \t") == std::string_view::npos) continue;
    for (const char candidate : {';', '\t', ',', ' '}) {
      if (separator == 0 && (candidate == ' ' || line->find(candidate) != std::string_view::npos))
        separator = candidate;
    }
    *line = line->substr(0, line->find_last_not_of(std::string{separator, ' '}) + 1);
    split_record(*line, separator, file, fields);
    file.at_this_line([&] {
      for (std::size_t x = 0; x < fields.size(); ++x) {
        use_decimal_point(fields[x]);
        const std::optional<double> value = parse_real(fields[x]);
        if (!value)
          throw InputError(fmt::format("expected a number in column {}, found {}; a matrix has one in every cell",
                                       x + 1, quote(fields[x])));
        matrix.add(*value);
      }
      matrix.end_row();
    });
  }
}

}  // namespace

bool is_matrix(const TextFile& file) {
  return file.find_header(opens_json_matrix) || file.find_header(opens_number_rows);
}

MapContent read_matrix(TextFile file, const MapReading& reading, const TerrainCosts& costs) {
  Matrix matrix;
  if (file.find_header(opens_json_matrix)) {
    read_json_matrix(file, matrix);
  } else {
    read_number_rows(file, matrix);
  }
  try {
    return matrix.decide(file, reading, costs);
  } catch (const InputError& error) {
    throw InputError(file.name(), error.what());
  }
}

std::string format_matrix(const GridMap& map) {
  std::string text;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) text += map.walkable(Cell{x, y}) ? "0," : "1,";
    text.back() = '\n';
  }
  return text;
}

}  // namespace navbench
