#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/search/planner.hpp"
#include "core/search/settings.hpp"
#include "core/world/world.hpp"

namespace navbench {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The movement rules that an algorithm can honour.
enum class Rules : std::uint8_t { default_only, uniform, all, hexagons_too };
constexpr std::array<std::string_view, 4> names_of(Rules) {
  return {"the default movement rule", "any movement rule without costs", "any movement rule on square cells",
          "any movement rule"};
}

// Whose code an algorithm is. A `program` runs as a process of its own.
enum class Origin : std::uint8_t { built_in, plugin, python, program };

// What an algorithm's file tells the registry. The texts must outlive it.
struct Algorithm {
  std::string_view name;
  Model model;  // unless a parameter named `model` says otherwise
  std::string_view summary;
  std::string_view guarantee;
  double max_radius;
  std::vector<Parameter> parameters;

  // May throw Unsupported. The planner must not outlive the world.
  std::function<std::unique_ptr<Planner>(World&, const Settings&)> make;

  bool needs_cells = model == Model::grid;
  Rules rules = Rules::default_only;
  double bound = kInfinity;                // a path that costs more than this times the optimum is `wrong`
  std::vector<std::string> counters = {};  // the names of its own columns; see Answer::counters
  Origin origin = Origin::built_in;
  std::string load_error = {};  // why a plug-in's file cannot be used
  std::string caveat = {};      // what a reader must know beside its times; runs record it, and summaries print it

  double (*bound_for)(const Settings&) = nullptr;  // where the bound depends on them

  Layers layers = Layers::flat;       // that it can take with a point
  Layers disc_layers = Layers::flat;  // and with a disc
  bool is_single_precision = false;   // on a surface, its paths may stray by Surface::slack()

  Layers layers_at(double radius) const { return radius > 0 ? disc_layers : layers; }

  Algorithm on_surfaces(Layers accepted) && {
    layers = disc_layers = accepted;
    return std::move(*this);
  }
  Algorithm taking(Rules accepted) && {
    rules = accepted;
    return std::move(*this);
  }
};

template <class ConcretePlanner>
std::unique_ptr<Planner> construct(World& world, const Settings& settings) {
  return std::make_unique<ConcretePlanner>(world, settings);
}

}  // namespace navbench
