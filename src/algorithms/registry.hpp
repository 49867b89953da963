#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/search/algorithm.hpp"

namespace navbench {

std::span<const Algorithm> algorithms();

// An algorithm with its settings, from `name[:key=value]...`.
class Spec {
 public:
  // Throws InputError.
  explicit Spec(std::string_view text);
  // For an algorithm that need not be in the registry, and that outlives this.
  Spec(const Algorithm& algorithm, std::string_view text);
  // Likewise, but this and its copies keep the algorithm alive. The text starts with its name, which may hold colons.
  Spec(std::shared_ptr<const Algorithm> algorithm, std::string_view text);

  const std::string& text() const { return text_; }
  const Algorithm& algorithm() const { return *algorithm_; }
  Model model() const { return model_; }
  const Settings& settings() const { return settings_; }

  // The file of the outside program or the plug-in that it runs, if any.
  std::optional<std::string> program() const;

  // Why it cannot honour this rule, this radius in its own units, or these layers; nothing where it can.
  std::optional<std::string> refusal(const MovementRule& rule, double radius, Layers layers = Layers::flat) const;

  // The radius is in the user's units; the planner works in those of its model's search space. Throws Unsupported.
  std::unique_ptr<Planner> make_planner(World& world, double radius) const;

  // Whether an edit of a grid leaves it no index to build again. It is tried out, so only built-in algorithms count.
  // The radius is in cells.
  bool updates_in_place(const MovementRule& rule, double radius) const;

 private:
  std::string text_;
  std::shared_ptr<const Algorithm> algorithm_;
  Settings settings_;
  Model model_;
};

// What navbench itself needs an algorithm for.
enum class Purpose : std::uint8_t {
  optimum,       // the first and the last share no search
  reachability,  // quick to say that there is no path
  advice,        // worth trying on a user's map
  incumbent,     // what a game with a navigation mesh is likely to use today
  unknown_map,   // worth trying with --sight
};

// Those that serve the purpose in this model, and honour the rule, the layers and at least one of the radii. The best
// comes first.
std::vector<Spec> suitable_specs(Purpose purpose, Model model, const MovementRule& rule, std::span<const double> radii,
                                 Layers layers = Layers::flat);

// The best of them. Throws Unsupported where there is none.
Spec best_spec(Purpose purpose, Model model, const MovementRule& rule, double radius, Layers layers = Layers::flat);

// Throws InputError for the first plug-in whose file cannot be used.
void require_loaded(std::span<const Spec> specs);

// Each text is a list with commas. A spec that is given twice is kept once.
std::vector<Spec> parse_specs(const std::vector<std::string>& lists);

}  // namespace navbench
