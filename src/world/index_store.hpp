#pragma once

#include <any>
#include <functional>
#include <set>
#include <tuple>

#include "base/clock.hpp"
#include "world/index.hpp"

namespace navbench {

struct IndexReport {
  std::string name;
  Nanoseconds build_ns = 0;  // without the indexes that it is built from
  IndexSize size;
  std::vector<std::string> used_by;
  std::set<double> radii;  // at which it is used
};

// Owns the indexes of one map, and records what each cost and who uses it.
class IndexStore {
 public:
  using Build = std::function<std::unique_ptr<Index>()>;

  // The report is of the map itself, which every user needs.
  explicit IndexStore(IndexReport map_report);

  // An index is known by its type and its options. The name is only for reports.
  template <class Type, class... Options>
  const Type& find_or_build(const std::string& name, const Build& build, const Options&... options) {
    const Key<Type, Options...> key{{options...}};
    std::size_t position = 0;
    for (; position < entries_.size(); ++position) {
      const auto* const known = std::any_cast<Key<Type, Options...>>(&entries_[position].key);
      if (known != nullptr && known->options == key.options) break;
    }
    return dynamic_cast<const Type&>(use(position, key, name, build));
  }

  // Indexes that are asked for from now on are reported as used by this algorithm.
  void set_user(std::string user, double radius);
  const std::string& user() const { return user_; }
  double user_radius() const { return user_radius_; }
  std::vector<IndexReport> reports() const;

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
  const Index& use(std::size_t position, std::any key, const std::string& name, const Build& build);
  void note_use(std::size_t entry);

  std::vector<Entry> entries_;
  std::string user_;
  double user_radius_ = 0;
  std::vector<std::size_t> asked_for_;  // by the innermost build under way
  Nanoseconds total_build_ns_ = 0;
};

}  // namespace navbench
