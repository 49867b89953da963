#include "algorithms/grid/jpsw/weighted_jumps.hpp"

#include <cstring>
#include <unordered_map>

#include "core/search/algorithm.hpp"

namespace navbench {
namespace {

// The neighbour of a centre that lies at this offset, if any.
std::optional<unsigned> direction_at(Cell offset) {
  for (unsigned direction = 0; direction < kDirections; ++direction) {
    if (Cell{}.stepped(direction) == offset) return direction;
  }
  return std::nullopt;
}

}  // namespace

// Pruning is slow, and most blocks are like some earlier one. The moves and ground of a 3x3 block decide all its costs.
class WeightedJumps::KnownBlocks {
 public:
  KnownBlocks(const WeightedJumps& jumps, std::size_t max_count) : jumps_(jumps), max_count_(max_count) {}

  Successors successors(Cell centre) {
    if (jumps_.map_.moves(jumps_.map_.id(centre)) == 0) return {};
    describe(centre);
    if (block_ == last_block_) return last_successors_;
    if (known_.size() == max_count_) known_.clear();
    const auto [entry, is_new] = known_.try_emplace(block_);
    if (is_new) entry->second = jumps_.prune(centre);
    std::swap(block_, last_block_);
    return last_successors_ = entry->second;
  }

 private:
  void describe(Cell centre) {
    const GridMap& map = jumps_.map_;
    const std::size_t ground_bytes = map.rule().is_uniform() ? 0 : map.rule().costs.are_values() ? sizeof(double) : 1;
    block_.assign(9 * (1 + ground_bytes), '\0');
    char* next = block_.data();
    CellBox{centre.stepped(kNorthWest), centre.stepped(kSouthEast, 2)}.for_each([&](Cell cell) {
      char* const own = std::exchange(next, next + 1 + ground_bytes);
      if (!map.contains(cell)) return;
      own[0] = static_cast<char>(map.moves(map.id(cell)));
      if (ground_bytes == 1) own[1] = map.letter(map.id(cell));
      if (ground_bytes <= 1) return;
      const double cost = map.cost(map.id(cell));
      std::memcpy(own + 1, &cost, sizeof cost);
    });
  }

  const WeightedJumps& jumps_;
  std::size_t max_count_;
  std::unordered_map<std::string, Successors> known_;
  std::string block_;
  std::string last_block_;
  Successors last_successors_{};
};

WeightedJumps::WeightedJumps(World& world)
    : map_(world.grid()), costs_(world.index<StepCosts>()), cells_(map_.id_count()) {
  build(world.monitor());
}

void WeightedJumps::build(const BuildMonitor& monitor) {
  has_modest_costs_ = true;
  for (const CellId cell : map_.ids()) has_modest_costs_ = has_modest_costs_ && !is_too_dear(cell);
  if (!has_modest_costs_) return;
  KnownBlocks known(*this, 1 << 18);
  BuildProgress progress(monitor, "pruning successors", map_.height());
  for (int y = 0; y < map_.height(); ++y) {
    for (int x = 0; x < map_.width(); ++x) cells_[map_.id({x, y})].successors = known.successors({x, y});
    progress.advance();
  }
  for (std::size_t i = 0; i < map_.id_count(); ++i) {
    const auto rising = static_cast<CellId>(i);
    const auto falling = static_cast<CellId>(map_.id_count() - 1 - i);
    for (const unsigned straight : {kWest, kNorth}) cells_[rising].runs[straight] = measure_run(rising, straight);
    for (const unsigned straight : {kEast, kSouth}) cells_[falling].runs[straight] = measure_run(falling, straight);
  }
}

bool WeightedJumps::is_too_dear(CellId cell) const {
  constexpr double kMaxRatio = 1.000001e9;
  return !map_.rule().is_uniform() && map_.cost(cell) > kMaxRatio * costs_.cheapest();
}

void WeightedJumps::require_modest_costs() const {
  if (!has_modest_costs_) throw Unsupported("its costs may differ by a factor of a billion at most; use astar or alt");
}

WeightedJumps::Successors WeightedJumps::prune(Cell centre) const {
  // The neighbours go by their direction from the centre.
  struct Step {
    unsigned from;
    unsigned to;
    unsigned direction;
    double cost;
  };
  std::vector<Step> steps;
  std::array<std::array<double, kDirections>, kDirections> around{};  // the cheapest ways that avoid the centre
  for (unsigned from = 0; from < kDirections; ++from) {
    around[from].fill(kInfinity);
    around[from][from] = 0;
    if (!map_.contains(centre.stepped(from))) continue;
    const CellId id = map_.id(centre.stepped(from));
    for (const unsigned direction : Directions(map_.moves(id))) {
      const auto to = direction_at(Cell{}.stepped(from).stepped(direction));
      if (to) around[from][*to] = steps.emplace_back(Step{from, *to, direction, costs_.step(id, direction)}).cost;
    }
  }
  for (unsigned via = 0; via < kDirections; ++via) {
    for (auto& from : around) {
      for (unsigned to = 0; to < kDirections; ++to) from[to] = std::min(from[to], from[via] + around[via][to]);
    }
  }

  const auto rank = [&](unsigned direction) {
    return map_.rule().moves == MoveSet::four ? direction % 2 : direction / kStraightDirections;
  };
  const CellId id = map_.id(centre);
  Successors successors{};
  for (const unsigned parent : Directions(map_.moves(id))) {
    const double arrival_cost = costs_.step(map_.neighbour(id, parent), opposite(parent));
    for (const unsigned move : Directions(map_.moves(id))) {
      const double through = arrival_cost + costs_.step(id, move);
      const auto wins_tie = [&](const Step& last) {
        return last.to == move && rank(last.direction) < rank(move) && around[parent][last.from] + last.cost == through;
      };
      // From 2^53 on sums are rounded, so what looks like a tie may be none.
      const bool is_kept = through < 0x1p53 ? through <= around[parent][move] && std::ranges::none_of(steps, wins_tie)
                                            : through * (1 - 0x1p-40) <= around[parent][move];
      if (is_kept) successors[opposite(parent)] |= 1U << move;
    }
  }
  return successors;
}

WeightedJumps::Run WeightedJumps::measure_run(CellId cell, unsigned straight) const {
  if (!has(map_.moves(cell), straight)) return {};
  const CellId next = map_.neighbour(cell, straight);
  const Moves onward = successors(next, straight);
  Run result{0, onward == 0};
  if (onward == 1U << straight && costs_.step(next, straight) == costs_.step(cell, straight))
    result = run(next, straight);
  ++result.steps;
  return result;
}

// Prunes again round the edit, and measures the runs that lead there, back to the first that stays as it was.
class WeightedJumps::Updater final : public IndexUpdater {
 public:
  explicit Updater(WeightedJumps& jumps) : jumps_(jumps), map_(jumps.map_), cheapest_(jumps.costs_.cheapest()) {}

  bool update(const GridChange& change) override {
    if (change.changed.empty()) return false;
    const bool has_new_unit = std::exchange(cheapest_, jumps_.costs_.cheapest()) != jumps_.costs_.cheapest();
    if (has_new_unit || !jumps_.has_modest_costs_ ||
        std::ranges::any_of(change.changed_cells, [&](CellId cell) { return jumps_.is_too_dear(cell); })) {
      known_.emplace(jumps_, kMaxKnownBlocks);
      jumps_.build({});
      return true;
    }
    const CellBox zone = change.changed.grown(1, map_.width(), map_.height());
    zone.for_each([&](Cell cell) { jumps_.cells_[map_.id(cell)].successors = known_->successors(cell); });
    for (unsigned straight = 0; straight < kStraightDirections; ++straight) {
      zone.side(straight).for_each([&](Cell cell) {
        for (; map_.contains(cell); cell = cell.stepped(straight, -1)) {
          const Run run = jumps_.measure_run(map_.id(cell), straight);
          if (std::exchange(jumps_.cells_[map_.id(cell)].runs[straight], run) == run && !zone.contains(cell)) break;
        }
      });
    }
    return false;
  }

 private:
  static constexpr std::size_t kMaxKnownBlocks = 1 << 13;

  WeightedJumps& jumps_;
  const GridMap& map_;
  double cheapest_;
  std::optional<KnownBlocks> known_{std::in_place, jumps_, kMaxKnownBlocks};
};

std::unique_ptr<IndexUpdater> WeightedJumps::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::make_unique<Updater>(*this);
}

}  // namespace navbench
