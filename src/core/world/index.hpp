#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/world/grid_map.hpp"
#include "core/world/index_bytes.hpp"

namespace navbench {

struct IndexSize {
  std::size_t bytes = 0;
  std::vector<std::pair<std::string, std::uint64_t>> counts;
  bool is_known = true;  // a plug-in need not say how large its index is
};

// Keeps one index in step with a changing grid, and owns the scratch memory for that.
class IndexUpdater {
 public:
  IndexUpdater() = default;
  IndexUpdater(const IndexUpdater&) = delete;
  IndexUpdater& operator=(const IndexUpdater&) = delete;
  virtual ~IndexUpdater() = default;

  // While the grid is still as it was.
  virtual void before_change(CellBox /*edited*/) {}
  // True where its planners must be made again, as when it has outgrown their scratch memory.
  virtual bool update(const GridChange& change) = 0;
};

// An updater that is one function.
class FunctionUpdater final : public IndexUpdater {
 public:
  explicit FunctionUpdater(std::function<bool(const GridChange&)> follow) : follow_(std::move(follow)) {}

  bool update(const GridChange& change) override { return follow_(change); }

 private:
  std::function<bool(const GridChange&)> follow_;
};

// What an algorithm works out about a map before any query. It does not change while a planner uses it.
//
// A derived class has a constant kName and a constructor (World&, options...); see World::index.
class Index {
 public:
  Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  virtual IndexSize size() const = 0;

  // Optional. An index without an updater is built again after each change. From now on it need only serve this radius.
  virtual std::unique_ptr<IndexUpdater> make_updater(const GridMap& /*map*/, double /*radius*/) { return nullptr; }

  // Optional, together with a constructor (World&, IndexReader&, options...) that reads the same values back.
  virtual void save(IndexWriter& /*writer*/) const {}
};

}  // namespace navbench
