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

  // The radius is in the user's units; the planner works in those of its model's search space. Throws Unsupported.
  std::unique_ptr<Planner> make_planner(World& world, double radius) const;

 private:
  std::string text_;
  std::shared_ptr<const Algorithm> algorithm_;
  Settings settings_;
  Model model_;
};

// Throws InputError for the first plug-in whose file cannot be used.
void require_loaded(std::span<const Spec> specs);

// Each text is a list with commas. A spec that is given twice is kept once.
std::vector<Spec> parse_specs(const std::vector<std::string>& lists);

}  // namespace navbench
