#include "lab/tasks/generate/changes.hpp"

#include <fmt/format.h>

#include "algorithms/registry.hpp"
#include "core/base/names.hpp"
#include "core/base/random.hpp"
#include "core/search/components.hpp"
#include "engine/pathfinder.hpp"
#include "io/maps/editing.hpp"

namespace navbench {
namespace {

TileMap levelled(const TileMap& tiles, const MovementRule& rule) {
  TileMap level(tiles.width(), tiles.height());
  CellBox{{0, 0}, {tiles.width(), tiles.height()}}.for_each([&](Cell cell) {
    const Tile& tile = tiles.at(cell.x, cell.y);
    const Tile& right = tiles.at(std::min(cell.x + 1, tiles.width() - 1), cell.y);
    const Tile& below = tiles.at(cell.x, std::min(cell.y + 1, tiles.height() - 1));
    const bool at_cliff = (&right != &tile && rule.shares_ground(tile, right) &&
                           (!tile.meets_right(right) || tiles.is_fenced(cell, kEast))) ||
                          (&below != &tile && rule.shares_ground(tile, below) &&
                           (!tile.meets_below(below) || tiles.is_fenced(cell, kSouth)));
    level.at(cell.x, cell.y).ground = at_cliff ? Ground::out_of_bounds : tile.ground;
    if (at_cliff) return;
    level.at(cell.x, cell.y).own_letter = tile.own_letter;
    level.set_cost(cell, tiles.cost(cell));
  });
  return level;
}

class ChangeWriter {
 public:
  ChangeWriter(const MapContent& map, bool starts_as_map, const MovementRule& rule, const ChangeRecipe& recipe,
               std::uint64_t seed)
      : original_(map),
        map_({.rule = rule}, map),
        numbers_(cell_numbers(map)),
        recipe_(recipe),
        random_(seed),
        point_(pathfinder_for(0)),
        disc_(pathfinder_for(recipe.radius)),
        result_{{.maps = {{"", static_cast<double>(map.tiles().width()), static_cast<double>(map.tiles().height())}},
                 .is_changing = true,
                 .starts_as_map = starts_as_map}} {}

  ChangingScenario write() {
    if (!result_.scenario.starts_as_map) apply(original_.tiles(), {0, 0});
    add_queries();
    while (bucket_ < static_cast<std::int64_t>(recipe_.edits)) {
      add_edit(recipe_.kinds[bucket_++ % recipe_.kinds.size()]);
      add_queries();
    }
    return std::move(result_);
  }

 private:
  static constexpr int kMaxDraws = 1'000'000;

  // A building or a shut door.
  struct Obstacle {
    CellBox box;
    TileMap beneath;
  };

  engine::Pathfinder pathfinder_for(double radius) {
    return {map_, best_spec(Purpose::optimum, Model::grid, map_.rule(), radius), {radius}};
  }

  Cell any_cell() {
    return {random_.between(numbers_.least.x, numbers_.most.x - 1),
            random_.between(numbers_.least.y, numbers_.most.y - 1)};
  }
  Cell cell_of(Cell number) const { return cell_of_number(original_, number); }
  const Tile& tile_at(Cell number) const { return map_.content().tiles().at(cell_of(number).x, cell_of(number).y); }
  bool is_land(Cell number) const {
    if (number.x < numbers_.least.x || number.y < numbers_.least.y || number.x >= numbers_.most.x ||
        number.y >= numbers_.most.y)
      return false;
    return map_.rule().is_uniform() ? tile_at(number).ground == Ground::land : map_.rule().can_walk(tile_at(number));
  }

  // Where the patch is of a ground that has a name, a scenario that starts as a map needs only that.
  void apply(const TileMap& patch, Cell at, std::string_view ground = "") {
    map_.edit_ground(at, patch);
    Edit edit{result_.scenario.queries.size(), bucket_, std::ssize(result_.patches), at.x, at.y};
    if (result_.scenario.starts_as_map && !ground.empty()) {
      edit.ground = ground;
      edit.width = patch.width();
      edit.height = patch.height();
    } else {
      result_.patches.emplace(edit.patch, patch);
    }
    result_.scenario.edits.push_back(std::move(edit));
  }

  // One time in three, or where there is no place for another, something that was put up is taken down.
  void add_edit(Change kind) {
    std::vector<Obstacle>& standing = standing_[kind];
    std::optional<CellBox> box;
    for (int draws = !standing.empty() && random_.chance(1.0 / 3) ? 0 : kMaxDraws; draws > 0 && !box; --draws)
      box = find_place(kind, any_cell());
    if (box && kind == Change::trees) return fell_trees(*box);
    if (box) {
      const TileMap& beneath = standing.emplace_back(Obstacle{*box, copy_patch(map_.content(), *box)}).beneath;
      return apply(patch_of_ground(beneath.width(), beneath.height(), std::string(kWallGround), map_.rule()),
                   box->least, kWallGround);
    }
    if (standing.empty()) {
      throw InputError(fmt::format(
          "found no place for more {}; leave those out of --changes, or lower --edits or --edit-size", name_of(kind)));
    }
    std::swap(standing[random_.below(standing.size())], standing.back());
    const Obstacle& obstacle = standing.back();
    const bool is_original = obstacle.beneath.bytes() == copy_patch(original_, obstacle.box).bytes();
    apply(obstacle.beneath, obstacle.box.least, is_original ? Edit::kOriginal : "");
    standing.pop_back();
  }

  void fell_trees(CellBox box) {
    if (!map_.rule().is_uniform() && !map_.rule().costs.lists('.'))
      throw InputError("felled trees leave the letter '.', which has no cost; add it to --costs");
    TileMap patch = copy_patch(map_.content(), box);
    CellBox{{0, 0}, {patch.width(), patch.height()}}.for_each([&](Cell cell) {
      if (Tile& tile = patch.at(cell.x, cell.y); tile.ground == Ground::trees) tile = {Ground::land};
    });
    apply(patch, box.least);
  }

  std::optional<CellBox> find_place(Change kind, Cell cell) {
    if (kind == Change::doors) return find_doorway(cell, random_.chance(0.5) ? kEast : kSouth);
    const CellBox box{cell, {cell.x + recipe_.side, cell.y + recipe_.side}};
    if (box.most.x > numbers_.most.x || box.most.y > numbers_.most.y) return std::nullopt;
    if (kind == Change::trees) return tile_at(cell).ground == Ground::trees ? std::optional(box) : std::nullopt;
    bool is_open = true;
    box.for_each([&](Cell inside) { is_open = is_open && is_land(inside); });
    return is_open ? std::optional(box) : std::nullopt;
  }

  // A short run of land between two obstacles, with land before and behind it.
  std::optional<CellBox> find_doorway(Cell first, unsigned along) {
    const unsigned through = along == kEast ? kSouth : kEast;
    if (!is_land(first) || is_land(first.stepped(along, -1))) return std::nullopt;
    int width = 0;
    for (Cell cell = first; is_land(cell); cell = cell.stepped(along)) {
      if (++width > recipe_.side || !is_land(cell.stepped(through)) || !is_land(cell.stepped(through, -1)))
        return std::nullopt;
    }
    return CellBox{first, first.stepped(along, width).stepped(through)};
  }

  Cell any_walkable_cell(const GridMap& grid) {
    if (grid.walkable_count() == 0)
      throw InputError("nothing can be walked; check --terrain and --radius, or lower --edits");
    Cell number = any_cell();
    while (!grid.walkable(cell_of(number))) number = any_cell();
    return number;
  }

  Point written(Cell number) const {
    return original_.frame.numbers_cells() ? real({number.x, number.y}) : original_.frame.to_written(number.centre());
  }

  // Most have a path, and with a radius all do.
  void add_queries() {
    World& world = disc_.placement().world().narrowed(recipe_.radius * original_.frame.scale);
    const GridMap& grid = world.grid();
    const auto& components = world.index<Components>();
    for (std::size_t count = 0, misses = 0; count < recipe_.queries_per_edit;) {
      const Cell start = any_walkable_cell(grid);
      const Cell goal = any_walkable_cell(grid);
      const bool has_path = components.of(grid.id(cell_of(start))) == components.of(grid.id(cell_of(goal)));
      if (!has_path && (recipe_.radius > 0 || ++misses % 4 != 0)) continue;
      ScenarioQuery query{0, bucket_, written(start), written(goal)};
      if (map_.rule().is_default()) query.length = has_path ? point_.find(query.start, query.goal).length : -1;
      result_.scenario.queries.push_back(query);
      ++count;
    }
  }

  const MapContent& original_;
  engine::Map map_;
  CellBox numbers_;
  const ChangeRecipe& recipe_;
  Random random_;
  engine::Pathfinder point_;
  engine::Pathfinder disc_;  // keeps the components up to date
  std::map<Change, std::vector<Obstacle>> standing_;
  std::int64_t bucket_ = 0;  // the number of edits so far
  ChangingScenario result_;
};

}  // namespace

ChangingScenario generate_changes(const MapContent& map, const MovementRule& rule, const ChangeRecipe& recipe,
                                  std::uint64_t seed) {
  if (!map.is_grid()) throw InputError("only a grid map can change; convert this one with --cell-size first");
  return ChangeWriter(map, true, rule, recipe, seed).write();
}

ChangingScenario generate_changes(const TileMap& tiles, const MovementRule& rule, const ChangeRecipe& recipe,
                                  std::uint64_t seed) {
  const MapContent level{.ground = levelled(tiles, rule), .has_hexagons = rule.is_on_hexagons()};
  return ChangeWriter(level, false, rule, recipe, seed).write();
}

}  // namespace navbench
