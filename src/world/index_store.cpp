#include "world/index_store.hpp"

#include <algorithm>

namespace navbench {

IndexStore::IndexStore(IndexReport map_report) { entries_.push_back({.report = std::move(map_report)}); }

const Index& IndexStore::use(std::size_t position, std::any key, const std::string& name, const Build& build) {
  const bool is_new = position == entries_.size();
  if (is_new || !entries_[position].index) {
    std::vector<std::size_t> outer = std::exchange(asked_for_, {});
    const Nanoseconds earlier_ns = total_build_ns_;
    const Stopwatch watch;
    std::unique_ptr<Index> index = build();
    const Nanoseconds own_ns = watch.elapsed() - (total_build_ns_ - earlier_ns);
    total_build_ns_ += own_ns;

    // The build may have added the indexes that it needs.
    if (is_new) {
      position = entries_.size();
      entries_.push_back({std::move(key)});
    }
    Entry& entry = entries_[position];
    entry.report = {name, own_ns, index->size()};
    entry.index = std::move(index);
    entry.sources = std::exchange(asked_for_, outer);
  }
  asked_for_.push_back(position);
  note_use(position);
  return *entries_[position].index;
}

void IndexStore::set_user(std::string user, double radius) {
  user_ = std::move(user);
  user_radius_ = radius;
  asked_for_.clear();
  note_use(0);
}

void IndexStore::note_use(std::size_t entry) {
  if (user_.empty()) return;
  IndexReport& report = entries_[entry].report;
  if (std::ranges::count(report.used_by, user_) == 0) report.used_by.push_back(user_);
  report.radii.insert(user_radius_);
  for (const std::size_t source : entries_[entry].sources) note_use(source);
}

std::vector<IndexReport> IndexStore::reports() const {
  std::vector<IndexReport> reports(entries_.size());
  std::ranges::transform(entries_, reports.begin(), &Entry::report);
  return reports;
}

void IndexStore::make_updaters(const GridMap& map, double radius) {
  for (Entry& entry : entries_) {
    if (entry.index) entry.updater = entry.index->make_updater(map, radius);
  }
}

bool IndexStore::drop_fixed_indexes() {
  bool has_dropped = false;
  for (Entry& entry : entries_) {
    if (!entry.index || entry.updater) continue;
    entry.index.reset();
    has_dropped = true;
  }
  return has_dropped;
}

void IndexStore::before_change(CellBox edited) {
  for (Entry& entry : entries_) {
    if (entry.updater) entry.updater->before_change(edited);
  }
}

bool IndexStore::update(const GridChange& change) {
  bool has_grown = false;
  for (Entry& entry : entries_) {
    if (entry.updater && entry.updater->update(change)) has_grown = true;
  }
  return has_grown;
}

}  // namespace navbench
