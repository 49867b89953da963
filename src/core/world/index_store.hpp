#pragma once

#include <any>
#include <functional>
#include <set>
#include <tuple>

#include "core/base/clock.hpp"
#include "core/world/index.hpp"

namespace navbench {

struct IndexReport {
  std::string name;
  // Without the indexes that it is built from. For a loaded index, as measured when it was built.
  Nanoseconds build_ns = 0;
  IndexSize size;
  std::vector<std::string> used_by;
  std::set<double> radii;  // at which it is used
  std::optional<Nanoseconds> load_ns;
};

// Whether the index only holds the map in another form, or says which cells are connected. It goes by the name, since
// that is all that a stored result has.
bool is_form_of_map(std::string_view index_name);

// Owns the indexes of one map, and records what each cost and who uses it.
class IndexStore {
 public:
  struct Recipe {
    std::string name;  // only for reports
    std::function<std::unique_ptr<Index>()> build;
    std::function<std::unique_ptr<Index>(IndexReader&)> load;  // empty where it cannot be saved
    std::string identity;                                      // its exact type and options
  };

  // The report is of the map itself, which every user needs.
  explicit IndexStore(IndexReport map_report);

  // An index is known by its type and its options.
  template <class Type, class... Options>
  const Type& find_or_build(const Recipe& recipe, const Options&... options) {
    const Key<Type, Options...> key{{options...}};
    std::size_t position = 0;
    for (; position < entries_.size(); ++position) {
      const auto* const known = std::any_cast<Key<Type, Options...>>(&entries_[position].key);
      if (known != nullptr && known->options == key.options) break;
    }
    return dynamic_cast<const Type&>(use(position, key, recipe));
  }

  // Indexes that are asked for from now on are reported as used by this algorithm.
  void set_user(std::string user, double radius);
  const std::string& user() const { return user_; }
  double user_radius() const { return user_radius_; }
  std::vector<IndexReport> reports() const;

  // Null for none. The key is all that the indexes can depend on.
  void set_archive(std::shared_ptr<IndexArchive> archive, std::string map_key = {});
  const std::shared_ptr<IndexArchive>& archive() const { return archive_; }

  // Gives an updater to each index that has one.
  void make_updaters(const GridMap& map, double radius);
  // Drops the others. True where there were any.
  bool drop_fixed_indexes();
  void before_change(CellBox edited);
  // True where planners must be made again.
  bool update(const GridChange& change);

 private:
  template <class Type, class... Options>
  struct Key {
    std::tuple<Options...> options;
  };

  struct Entry {
    std::any key;
    IndexReport report;
    std::unique_ptr<Index> index;  // null for the map itself, and once a change has outdated it
    std::unique_ptr<IndexUpdater> updater;
    std::vector<std::size_t> sources;
  };

  // The position is past the end for a new index.
  const Index& use(std::size_t position, std::any key, const Recipe& recipe);
  Entry load_or_build(const Recipe& recipe);
  Entry load(const Recipe& recipe, IndexReader reader);
  void save(const Recipe& recipe, const Entry& entry);
  IndexArchive::Key archive_key(const Recipe& recipe) const { return {map_key_, recipe.name, recipe.identity}; }
  std::set<std::size_t> with_sources(const std::vector<std::size_t>& entries) const;
  void note_use(std::size_t entry);

  std::vector<Entry> entries_;
  std::string user_;
  double user_radius_ = 0;
  std::vector<std::size_t> asked_for_;  // by the innermost build under way
  Nanoseconds total_ns_ = 0;            // of building, loading and saving
  std::shared_ptr<IndexArchive> archive_;
  std::string map_key_;
};

}  // namespace navbench
