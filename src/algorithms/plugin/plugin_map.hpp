#pragma once

#include "core/navmesh/nav_mesh.hpp"
#include "navbench/plugin.h"

namespace navbench {

// The grid in the plain arrays that plugin.h promises.
class PluginGrid final : public Index {
 public:
  static constexpr std::string_view kName = "plug-in's grid";

  explicit PluginGrid(World& world);

  const navbench_grid& view() const { return view_; }
  IndexSize size() const override { return {bytes_of(walkable_, moves_, costs_), {}}; }
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  void copy(CellBox box);

  const GridMap& map_;
  std::vector<std::uint8_t> walkable_;
  std::vector<Moves> moves_;
  std::vector<double> costs_;
  navbench_grid view_{};
};

// Likewise the mesh, in the world's own units.
class PluginMesh final : public Index {
 public:
  static constexpr std::string_view kName = "plug-in's mesh";

  explicit PluginMesh(World& world);

  const navbench_mesh& view() const { return view_; }
  IndexSize size() const override {
    return {bytes_of(vertices_, origins_, twins_, widths_, walls_, heights_, links_), {}};
  }
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  void find_heights(const Surface& surface, const Triangulation& unrefined);
  void copy();

  const NavMesh& nav_;
  std::vector<navbench_point> vertices_;
  std::vector<std::int32_t> origins_;
  std::vector<std::int32_t> twins_;
  std::vector<double> widths_;
  std::vector<std::int32_t> walls_;
  std::vector<double> heights_;
  std::vector<navbench_link> links_;
  navbench_mesh view_{};
};

}  // namespace navbench
