#pragma once

#include <filesystem>
#include <map>

#include "lab/results/csv_rows.hpp"
#include "lab/results/timing_notes.hpp"

namespace navbench {

// The shards of one run, put together as if it had not been split.
class Merge {
 public:
  // Throws InputError, which names any part that is missing, repeated, damaged or of another run.
  Merge(const std::vector<std::filesystem::path>& parts, Notify notify);

  const Json& record() const { return record_; }
  void for_each_scenario(const std::function<void(std::span<const Row>)>& take) const;

 private:
  struct Piece {
    Json entry;  // of meta.scenarios
    Json indexes = Json::array();
    std::string csv;
  };

  void add(const std::filesystem::path& part);
  void require_fit(const std::filesystem::path& part, const Json& record);

  Notify notify_;
  Json record_;
  TimingNotes notes_;
  std::vector<std::string> counters_;
  std::set<std::string> programs_;
  std::map<std::size_t, std::filesystem::path> parts_;  // by shard
  std::map<std::size_t, Piece> pieces_;                 // by the position of their scenario
};

}  // namespace navbench
