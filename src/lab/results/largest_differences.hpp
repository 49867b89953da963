#pragma once

#include <map>

#include "lab/results/row.hpp"
#include "lab/results/table.hpp"

namespace navbench {

enum class Measure : std::uint8_t { time, expanded, cost };
constexpr std::array<std::string_view, 3> names_of(Measure) { return {"time", "expanded", "cost"}; }

// Keeps the queries on which two answers differ most.
class LargestDifferences {
 public:
  std::size_t count = 10;
  Measure measure = Measure::time;

  // A solved query, and what the old answer to it had.
  void add(const Row& row, std::optional<std::int64_t> time_ns, std::optional<std::int64_t> expanded,
           std::optional<double> cost);
  // The largest first.
  Table table() const;

 private:
  std::multimap<double, std::vector<Table::Value>, std::greater<>> kept_;
};

}  // namespace navbench
