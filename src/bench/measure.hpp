#pragma once

#include "bench/trial.hpp"

namespace navbench {

// The contenders on one map that stays as it is.
class Field {
 public:
  Field(World& world, const Method& method);

  // Whole passes over the queries in shuffled order; see Trial.
  std::vector<Row> measure(std::span<const Row> queries);

 private:
  struct Entrant {
    std::unique_ptr<Planner> planner;
    std::string refusal;  // where there is none
  };

  const Method& method_;
  Judges judges_;
  std::vector<Entrant> entrants_;  // by contender
};

inline std::vector<Row> measure(World& world, std::span<const Row> queries, const Method& method) {
  return Field(world, method).measure(queries);
}

}  // namespace navbench
