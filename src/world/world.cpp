#include "world/world.hpp"

#include <algorithm>

namespace navbench {

World::World(const TileMap& tiles, Terrain terrain)
    : grid_(static_cast<const GridMap*>(find_or_build("moves", [&] {
        auto grid = std::make_shared<const GridMap>(tiles, terrain);
        return Built{grid, {grid->bytes(), {{"cells", grid->walkable_count()}}}};
      }))) {}

void World::set_user(std::string user) {
  user_ = std::move(user);
  asked_for_.clear();
  note_use(0);
}

std::vector<IndexReport> World::reports() const {
  std::vector<IndexReport> reports(entries_.size());
  std::ranges::transform(entries_, reports.begin(), &Entry::report);
  return reports;
}

const void* World::find_or_build(const std::string& name, const std::function<Built()>& build) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.report.name == name; });
  auto position = static_cast<std::size_t>(found - entries_.begin());
  if (found == entries_.end()) {
    std::vector<std::size_t> outer = std::exchange(asked_for_, {});
    const Nanoseconds earlier_ns = total_build_ns_;
    const Stopwatch watch;
    Built built = build();
    const Nanoseconds own_ns = watch.elapsed() - (total_build_ns_ - earlier_ns);
    total_build_ns_ += own_ns;
    position = entries_.size();
    entries_.push_back({{name, own_ns, std::move(built.size), {}}, built.index, std::exchange(asked_for_, outer)});
  }
  asked_for_.push_back(position);
  note_use(position);
  return entries_[position].index.get();
}

void World::note_use(std::size_t entry) {
  std::vector<std::string>& users = entries_[entry].report.used_by;
  if (user_.empty() || std::ranges::count(users, user_) > 0) return;
  users.push_back(user_);
  for (const std::size_t source : entries_[entry].sources) note_use(source);
}

}  // namespace navbench
