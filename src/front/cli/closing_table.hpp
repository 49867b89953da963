#pragma once

#include "lab/results/summary.hpp"

namespace navbench {

// The summary with which a command ends, unless its rows went to standard output.
class ClosingTable {
 public:
  explicit ClosingTable(const std::vector<std::string>& outputs, std::optional<double> frame_us = {})
      : is_wanted_(std::ranges::count(outputs, "-") == 0) {
    summary_.set_frame_us(frame_us);
  }

  void add(std::span<const Row> rows);
  void print(const Json& record);

  const Summary& summary() const { return summary_; }

 private:
  bool is_wanted_;
  Summary summary_;
};

}  // namespace navbench
