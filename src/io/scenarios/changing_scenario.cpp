#include "io/scenarios/changing_scenario.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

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
      if (command != "p" && command != "q")
        fail(fmt::format("unknown command {}; a row starts with P or Q", quote(command)));
      command == "p" ? read_edit() : read_query();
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
      } else if (key == "patch" && line.size() >= 2) {
        map.stated_path = patch_path();
        map.line = rows_.file().line_number();
      } else {
        fail(fmt::format("expected 'height H', 'width W', 'cost N NAME...', 'patch FILE' or 'commands', found {}",
                         quote(rows_.line())));
      }
    }
    if (seen.size() < 4) fail("the header needs 'height', 'width', 'cost' and 'patch' above 'commands'");
    if (std::max(std::abs(map.width), std::abs(map.height)) > kMaxCellsPerSide ||
        !is_allowed_size(std::llround(map.width), std::llround(map.height))) {
      fail(fmt::format("the size is {}x{}; a map may have 1 to {} cells a side and {} in all", map.width, map.height,
                       kMaxCellsPerSide, kMaxCells));
    }
  }

  std::string patch_path() const {
    constexpr std::string_view kAround = " \t,;\"";
    std::string_view path =
        rows_.line().substr(lower_case(rows_.line()).find("patch") + std::string_view("patch").size());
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

  void read_edit() {
    if (rows_.fields.size() != 5)
      fail(fmt::format("expected 5 fields (P, bucket, patch, x, y), found {}", rows_.fields.size()));
    scenario_.edits.push_back({scenario_.queries.size(), rows_.integer(1, "the bucket"), rows_.integer(2, "the patch"),
                               static_cast<int>(rows_.integer(3, "x")), static_cast<int>(rows_.integer(4, "y")),
                               rows_.file().line_number()});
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
  std::string text = fmt::format("version 2\nheight {}\nwidth {}\ncost 1 octile\npatch {}\ncommands\n", map.height,
                                 map.width, map.stated_path);
  auto edit = scenario.edits.begin();
  for (std::size_t position = 0; position <= scenario.queries.size(); ++position) {
    for (; edit != scenario.edits.end() && edit->next_query == position; ++edit) {
      text += fmt::format("P {} {} {} {}\n", edit->bucket, edit->patch, edit->x, edit->y);
    }
    if (position == scenario.queries.size()) break;
    const ScenarioQuery& query = scenario.queries[position];
    text += fmt::format("Q {} {} {} {} {} {:.8f}\n", query.bucket, query.start.x, query.start.y, query.goal.x,
                        query.goal.y, query.length);
  }
  return text;
}

}  // namespace navbench
