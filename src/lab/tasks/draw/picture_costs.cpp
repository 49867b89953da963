#include <map>

#include <fmt/format.h>

#include "algorithms/grid/flow_field.hpp"
#include "lab/tasks/draw/picture.hpp"

namespace navbench {
namespace {

// Each arrow stands for a square of this many cells a side.
template <class Labels>
std::vector<Svg::Figure> flow_arrows(World& world, Cell goal, int spacing) {
  FlowField<Labels> field(world);
  field.compute(goal);
  std::vector<Svg::Figure> arrows;
  for (int y = spacing / 2; y < world.grid().height(); y += spacing) {
    for (int x = spacing / 2; x < world.grid().width(); x += spacing) {
      const auto direction = field.direction_at({x, y});
      if (!direction) continue;
      const Point step = real({kStepX[*direction], kStepY[*direction]});
      const Point half = step * (0.36 * spacing / norm(step));
      const Point tip = Cell{x, y}.centre() + half;
      arrows.push_back({tip - half * 2, tip});
      arrows.push_back({tip - half * 0.8 + left_normal(half) * 0.5, tip, tip - half * 0.8 - left_normal(half) * 0.5});
    }
  }
  return arrows;
}

// Colours and numbers stand for letters of navbench's own, which mean nothing to the user.
std::string as_written(const std::string& letters, const TerrainCosts& costs) {
  std::string names;
  for (const auto& [name, letter] : costs.names()) {
    if (letters.find(letter) != std::string::npos) names += (names.empty() ? "" : " ") + name;
  }
  return names.empty() ? letters : names;
}

}  // namespace

// From white for the cheapest ground to brown for the dearest, in even steps, so that close costs can be told apart.
void Picture::add_costs() {
  const GridMap& map = world_.grid();
  const auto cost_at = [&](Cell cell) { return map.rule().costs.of(map.letter(map.id(cell))); };
  std::map<double, std::string> letters;
  for (const CellId cell : map.ids()) {
    if (!map.walkable(cell)) continue;
    std::string& known = letters[cost_at(map.cell(cell))];
    if (known.find(map.letter(cell)) == std::string::npos) known += map.letter(cell);
  }
  int rank = 0;
  for (const auto& entry : letters) {
    const double share = rank++ / std::max(static_cast<double>(letters.size()) - 1, 1.0);
    const auto channel = [&](double light, double dark) { return std::lround(light + (dark - light) * share); };
    const std::string colour =
        fmt::format("#{:02x}{:02x}{:02x}", channel(255, 176), channel(252, 116), channel(240, 40));
    draw("cost", cell_runs(map, [&](Cell cell) { return cost_at(cell) == entry.first; }), world_.frame(),
         {.fill = colour});
    svg_.add_to_legend(colour, fmt::format("{} costs {}", as_written(entry.second, map.rule().costs), entry.first));
  }
}

void Picture::add_flow_field(Point goal) {
  constexpr int kMaxArrowsAcross = 64;
  World& cells = world_.with_cells();
  const auto cell = cells.grid().walkable_cell_at(cells.frame().to_own(goal));
  if (!cell)
    throw InputError(fmt::format("the goal of the flow field, ({}, {}), is blocked; choose another", goal.x, goal.y));
  const int spacing = (std::max(cells.grid().width(), cells.grid().height()) - 1) / kMaxArrowsAcross + 1;
  const std::string blue = "#003f66";
  draw("field",
       CellLabels::can_hold(cells.rule()) ? flow_arrows<CellLabels>(cells, *cell, spacing)
                                          : flow_arrows<TerrainLabels>(cells, *cell, spacing),
       cells.frame(), {.stroke = blue, .width = 1.1});
  draw("goal", {{cell->centre()}}, cells.frame(), {.stroke = blue, .width = 13});
  draw("goal", {{cell->centre()}}, cells.frame(), {.stroke = "white", .width = 7});
  svg_.add_to_legend(blue, fmt::format("flow field to ({}, {})", goal.x, goal.y));
}

}  // namespace navbench
