#include "io/scenarios/changing_scenario.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/world/tile_map.hpp"

namespace navbench {
namespace {

constexpr std::size_t kFieldsBeforeCosts = 6;

class ChangingMapReader {
 public:
  explicit ChangingMapReader(ScenarioRows& rows)
      : rows_(rows), scenario_{.file = rows.file().name(), .maps = {{}}, .is_changing = true} {}

  Scenario read() {
    read_header();
    while (rows_.next(kFieldsBeforeCosts + cost_count_)) {
      const std::string command = lower_case(rows_.fields.front());
      if (command == "p") {
        read_patching();
      } else if (command == "f") {
        read_filling();
      } else if (command == "q") {
        read_query();
      } else {
        fail(fmt::format("unknown command {}; a row starts with P, F or Q", quote(command)));
      }
    }
    return std::move(scenario_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) { rows_.file().fail(cause); }

  void read_header() {
    MapReference& map = scenario_.maps.front();
    std::set<std::string> seen;
    while (true) {
      if (!rows_.next(2)) fail("the file ends before the line 'commands'; add it under the header");
      const auto line = ScenarioRows::header_words(rows_.line());
      const std::string& key = line.front();
      if (key == "commands") break;
      if (!seen.insert(key).second) fail(fmt::format("{} is given twice; keep one", quote(key)));
      if ((key == "width" || key == "height") && line.size() == 2) {
        (key == "width" ? map.width : map.height) = static_cast<double>(parse_integer(line[1]).value_or(0));
      } else if (key == "cost" && line.size() >= 2 && parse_integer(line[1]) == std::ssize(line) - 2) {
        read_costs({line.begin() + 2, line.end()});
      } else if ((key == "patch" || key == "map") && line.size() >= 2) {
        MapReference& file = key == "map" ? map : scenario_.patch_file;
        file.stated_path = path_after(key);
        file.line = rows_.file().line_number();
      } else {
        fail(fmt::format(
            "expected 'height H', 'width W', 'cost N NAME...', 'patch FILE', 'map FILE' or 'commands', found {}",
            quote(rows_.line())));
      }
    }
    scenario_.starts_as_map = seen.contains("map");
    if (scenario_.starts_as_map && !seen.contains("width") && !seen.contains("height")) return;
    if (!scenario_.starts_as_map && seen.size() < 4)
      fail("the header needs 'map', or else 'height', 'width', 'cost' and 'patch', above 'commands'");
    if (!scenario_.starts_as_map) {
      const MapReference patches = std::exchange(scenario_.patch_file, {});
      map = {patches.stated_path, map.width, map.height, patches.line};
    }
    if (std::max(std::abs(map.width), std::abs(map.height)) > kMaxCellsPerSide ||
        !is_allowed_size(std::llround(map.width), std::llround(map.height))) {
      fail(fmt::format("the size is {}x{}; a map may have 1 to {} cells a side and {} in all", map.width, map.height,
                       kMaxCellsPerSide, kMaxCells));
    }
  }

  std::string path_after(std::string_view key) const {
    constexpr std::string_view kAround = " \t,;\"";
    std::string_view path = rows_.line().substr(lower_case(rows_.line()).find(key) + key.size());
    path.remove_prefix(path.find_first_not_of(kAround));
    std::string stated(path.substr(0, path.find_last_not_of(kAround) + 1));
    std::ranges::replace(stated, '\\', '/');
    return stated;
  }

  // Of the lengths that a query states, the grid's is kept, or else the plane's.
  void read_costs(const std::vector<std::string>& names) {
    cost_count_ = names.size();
    for (std::size_t i = 0; i < names.size() && scenario_.stated_model != Model::grid; ++i) {
      if (names[i] != "octile" && names[i] != "8c-ncc" && names[i] != "aa-ncc") continue;
      scenario_.stated_model = names[i] == "aa-ncc" ? Model::plane : Model::grid;
      kept_cost_ = i;
    }
  }

  void read_patching() {
    if (rows_.fields.size() != 5)
      fail(fmt::format("expected 5 fields (P, bucket, patch, x, y), found {}", rows_.fields.size()));
    scenario_.edits.push_back({scenario_.queries.size(), rows_.integer(1, "the bucket"), rows_.integer(2, "the patch"),
                               static_cast<int>(rows_.integer(3, "x")), static_cast<int>(rows_.integer(4, "y")),
                               rows_.file().line_number()});
  }

  // The ground may have spaces in its name.
  void read_filling() {
    constexpr std::size_t kGround = 6;
    if (rows_.fields.size() <= kGround || rows_.fields[kGround].empty())
      fail(fmt::format("expected 7 fields (F, bucket, x, y, width, height, ground), found {}", rows_.fields.size()));
    const Edit edit{.next_query = scenario_.queries.size(),
                    .bucket = rows_.integer(1, "the bucket"),
                    .x = static_cast<int>(rows_.integer(2, "x")),
                    .y = static_cast<int>(rows_.integer(3, "y")),
                    .line = rows_.file().line_number(),
                    .ground = fmt::to_string(fmt::join(std::span(rows_.fields).subspan(kGround), " ")),
                    .width = static_cast<int>(rows_.integer(4, "the width")),
                    .height = static_cast<int>(rows_.integer(5, "the height"))};
    if (edit.width < 1 || edit.height < 1) fail("the width and the height must be 1 or more");
    scenario_.edits.push_back(edit);
  }

  void read_query() {
    if (rows_.fields.size() != kFieldsBeforeCosts + cost_count_) {
      fail(fmt::format("expected {} fields (Q, bucket, start x, start y, goal x, goal y and {} costs), found {}",
                       kFieldsBeforeCosts + cost_count_, cost_count_, rows_.fields.size()));
    }
    scenario_.queries.push_back({0,
                                 rows_.integer(1, "the bucket"),
                                 {rows_.real(2, "start x"), rows_.real(3, "start y")},
                                 {rows_.real(4, "goal x"), rows_.real(5, "goal y")},
                                 scenario_.stated_model ? rows_.length(kFieldsBeforeCosts + kept_cost_, scenario_) : 0,
                                 rows_.file().line_number()});
  }

  ScenarioRows& rows_;
  Scenario scenario_;
  std::size_t cost_count_ = 0;
  std::size_t kept_cost_ = 0;
};

}  // namespace

Scenario read_changing_scenario(ScenarioRows& rows) { return ChangingMapReader(rows).read(); }

std::string format_changing_scenario(const Scenario& scenario) {
  const MapReference& map = scenario.maps.front();
  std::string text = fmt::format("version 2\nheight {}\nwidth {}\ncost 1 octile\n{} {}\n", map.height, map.width,
                                 scenario.starts_as_map ? "map" : "patch", map.stated_path);
  if (!scenario.patch_file.stated_path.empty()) text += fmt::format("patch {}\n", scenario.patch_file.stated_path);
  text += "commands\n";
  auto edit = scenario.edits.begin();
  for (std::size_t position = 0; position <= scenario.queries.size(); ++position) {
    for (; edit != scenario.edits.end() && edit->next_query == position; ++edit) {
      text += edit->ground.empty() ? fmt::format("P {} {} {} {}\n", edit->bucket, edit->patch, edit->x, edit->y)
                                   : fmt::format("F {} {} {} {} {} {}\n", edit->bucket, edit->x, edit->y, edit->width,
                                                 edit->height, edit->ground);
    }
    if (position == scenario.queries.size()) break;
    const ScenarioQuery& query = scenario.queries[position];
    text += fmt::format("Q {} {} {} {} {} {:.8f}\n", query.bucket, query.start.x, query.start.y, query.goal.x,
                        query.goal.y, query.length);
  }
  return text;
}

}  // namespace navbench
