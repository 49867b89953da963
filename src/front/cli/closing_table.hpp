#pragma once

#include "lab/results/summary.hpp"

namespace navbench {

// The summary with which a command ends, unless its rows went to standard output.
class ClosingTable {
 public:
  explicit ClosingTable(const std::vector<std::string>& outputs) : is_wanted_(std::ranges::count(outputs, "-") == 0) {}

  void add(std::span<const Row> rows);
  void print(const Json& record);

  const Summary& summary() const { return summary_; }

 private:
  bool is_wanted_;
  Summary summary_;
};

}  // namespace navbench
