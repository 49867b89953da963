#include "lab/tasks/crowd/contact_counter.hpp"

#include "lab/check/path_rules.hpp"

namespace navbench {
namespace {

constexpr double kLargestDiameter = 2;

}  // namespace

[[gnu::flatten]] void ContactCounter::count(std::span<const Unit> units, const WallMap& walls, double scale,
                                            bool are_walls_new) {
  constexpr double kLookRound = 4;
  follow(units);
  for (Disc& disc : discs_) {
    if (!are_walls_new && (disc.clear_for > 0 || !disc.has_moved)) continue;
    const double reach = kLookRound * disc.radius * scale;
    const double to_wall = std::min(nearest_approach(walls, {{disc.centre * scale}, {}}, reach).distance, reach);
    disc.clear_for = to_wall / scale - disc.radius * (1 - 1e-8);
    contacts_.with_walls += disc.clear_for < 0 ? 1 : 0;
  }

  // Two discs that stand still can add to the count only if they did so before.
  const auto is_active = [&](const Disc& disc) { return disc.has_moved || had_overlaps_; };
  active_.clear();
  std::ranges::copy_if(discs_, std::back_inserter(active_), is_active);
  Sweep all{discs_};
  Sweep active{active_};
  const std::size_t earlier = contacts_.overlaps;
  for (const Disc& first : discs_) {
    ++all.next;
    active.next += is_active(first) ? 1 : 0;
    count_pairs(first, is_active(first) ? all : active);
  }
  had_overlaps_ = contacts_.overlaps > earlier;
}

void ContactCounter::count_pairs(const Disc& first, Sweep& sweep) {
  const auto count_from = [&](std::size_t second, int strip) {
    const std::pair last{strip, first.centre.x + kLargestDiameter};
    for (; second < sweep.discs.size() && sweep.discs[second].order() < last; ++second)
      count_pair(first, sweep.discs[second]);
  };
  const std::pair first_below{first.strip + 1, first.centre.x - kLargestDiameter};
  while (sweep.below < sweep.discs.size() && sweep.discs[sweep.below].order() < first_below) ++sweep.below;
  count_from(sweep.next, first.strip);
  count_from(sweep.below, first.strip + 1);
}

// Most discs keep their order from one step to the next, so only the others are sorted, and merged back in.
void ContactCounter::follow(std::span<const Unit> units) {
  for (auto unit = static_cast<std::uint32_t>(discs_.size()); unit < units.size(); ++unit)
    discs_.push_back({unit, {-1, -1}, units[unit].radius, -1, true, 0});
  // In their own order, since an army does not fit the cache.
  centres_.resize(units.size());
  std::ranges::transform(units, centres_.begin(), &Unit::position);
  std::vector<Disc> others;
  auto kept = discs_.begin();
  for (Disc& disc : discs_) {
    const int strip = disc.strip;
    const Point centre = centres_[disc.unit];
    disc.has_moved = centre != disc.centre;
    if (disc.has_moved) {
      disc.clear_for -= distance(std::exchange(disc.centre, centre), centre);
      disc.strip = static_cast<int>(centre.y / kLargestDiameter);
    }
    if (disc.strip == strip && (kept == discs_.begin() || (kept - 1)->order() <= disc.order())) {
      *kept++ = disc;
    } else {
      others.push_back(disc);
    }
  }
  std::ranges::sort(others, {}, &Disc::order);
  std::ranges::copy(others, kept);
  std::ranges::inplace_merge(discs_, kept, {}, &Disc::order);
}

void ContactCounter::count_pair(const Disc& first, const Disc& second) {
  const Point apart = first.centre - second.centre;
  const double touching = first.radius + second.radius;
  if (dot(apart, apart) >= touching * touching) return;
  const double overlap = (touching - norm(apart)) / std::min(first.radius, second.radius);
  contacts_.deepest_overlap = std::max(contacts_.deepest_overlap, overlap);
  contacts_.overlaps += overlap > 0.2 ? 1 : 0;
}

}  // namespace navbench
