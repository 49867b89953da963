#include "core/world/index_store.hpp"

#include <algorithm>

namespace navbench {

bool is_form_of_map(std::string_view index_name) {
  constexpr std::array<std::string_view, 7> kNames = {"moves",      "step costs", "jump bitmaps", "row bitmaps",
                                                      "components", "walls",      "outline"};
  const std::size_t options = std::min(index_name.find(':'), index_name.find(" at radius "));
  return std::ranges::count(kNames, index_name.substr(0, options)) > 0;
}

IndexStore::IndexStore(IndexReport map_report) { entries_.push_back({.report = std::move(map_report)}); }

const Index& IndexStore::use(std::size_t position, std::any key, const Recipe& recipe) {
  const bool is_new = position == entries_.size();
  if (is_new || !entries_[position].index) {
    const std::vector<std::size_t> outer = std::exchange(asked_for_, {});
    Entry made = load_or_build(recipe);
    made.key = std::move(key);
    asked_for_ = outer;

    // The build may have added the indexes that it needs.
    if (is_new) {
      position = entries_.size();
      entries_.emplace_back();
    }
    entries_[position] = std::move(made);
  }
  asked_for_.push_back(position);
  note_use(position);
  return *entries_[position].index;
}

IndexStore::Entry IndexStore::load_or_build(const Recipe& recipe) {
  const Nanoseconds earlier_ns = total_ns_;
  const Stopwatch watch;
  const auto own_ns = [&] { return watch.elapsed() - (total_ns_ - earlier_ns); };
  const bool is_archived = archive_ != nullptr && recipe.load;

  Entry entry;
  if (auto bytes = is_archived ? archive_->load(archive_key(recipe)) : std::nullopt) {
    entry = load(recipe, IndexReader(std::move(*bytes)));
    entry.report.load_ns = own_ns();
  } else {
    const Nanoseconds looking_ns = own_ns();
    entry.index = recipe.build();
    entry.report.build_ns = own_ns() - looking_ns;
    entry.sources = asked_for_;
    if (is_archived) save(recipe, entry);
  }
  entry.report.name = recipe.name;
  entry.report.size = entry.index->size();
  total_ns_ += own_ns();
  return entry;
}

// An index is saved with what it and each of its sources cost, since loading it may not need those.
void IndexStore::save(const Recipe& recipe, const Entry& entry) {
  const std::set<std::size_t> sources = with_sources(entry.sources);
  IndexWriter writer;
  entry.index->save(writer);
  writer.write(entry.report.build_ns, sources.size());
  for (const std::size_t source : sources) writer.write(entries_[source].report.name, entries_[source].report.build_ns);
  archive_->store(archive_key(recipe), writer.bytes());
}

IndexStore::Entry IndexStore::load(const Recipe& recipe, IndexReader reader) {
  Entry entry{.index = recipe.load(reader), .sources = asked_for_};
  std::set<std::string> reported_apart;
  for (const std::size_t source : with_sources(entry.sources)) reported_apart.insert(entries_[source].report.name);
  reader.read(entry.report.build_ns);
  for (auto sources = reader.next<std::size_t>(); sources > 0; --sources) {
    const auto name = reader.next<std::string>();
    const auto build_ns = reader.next<Nanoseconds>();
    if (!reported_apart.contains(name)) entry.report.build_ns += build_ns;
  }
  return entry;
}

std::set<std::size_t> IndexStore::with_sources(const std::vector<std::size_t>& entries) const {
  std::set<std::size_t> all(entries.begin(), entries.end());
  for (const std::size_t entry : entries) all.merge(with_sources(entries_[entry].sources));
  return all;
}

void IndexStore::set_archive(std::shared_ptr<IndexArchive> archive, std::string map_key) {
  archive_ = std::move(archive);
  map_key_ = std::move(map_key);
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
