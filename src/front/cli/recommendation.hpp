#pragma once

#include <map>
#include <span>

#include "lab/results/row.hpp"

namespace navbench {

// Names, for each model, the fastest algorithm that found only shortest paths at the largest radius.
class Recommendation {
 public:
  void add(std::span<const Row> rows);
  // One line; empty where no algorithm qualifies.
  std::string text() const;

 private:
  struct Tally {
    double time_ns = 0;
    std::size_t paths = 0;
    bool is_exact = true;
  };

  double radius_ = 0;
  std::map<Model, std::map<std::string, Tally>> tallies_;
};

}  // namespace navbench
