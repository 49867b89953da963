#pragma once

#include <limits>
#include <memory>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "search/planner.hpp"
#include "search/settings.hpp"
#include "world/world.hpp"

namespace navbench {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The movement rules that an algorithm can honour.
enum class Rules : std::uint8_t { default_only, uniform, all };
constexpr std::array<std::string_view, 3> names_of(Rules) {
  return {"the default movement rule", "any movement rule without costs", "any movement rule"};
}

// What an algorithm's file tells the registry.
struct Algorithm {
  std::string_view name;
  Model model;  // unless a parameter named `model` says otherwise
  std::string_view summary;
  std::string_view guarantee;
  double max_radius;
  std::vector<Parameter> parameters;

  // May throw Unsupported. The planner must not outlive the world.
  std::unique_ptr<Planner> (*make)(World&, const Settings&);

  bool needs_cells = model == Model::grid;
  Rules rules = Rules::default_only;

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
