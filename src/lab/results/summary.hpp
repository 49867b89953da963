#pragma once

#include <array>
#include <deque>
#include <map>
#include <set>
#include <string>

#include "lab/results/columns.hpp"
#include "lab/results/table.hpp"

namespace navbench {

enum class Grouping : std::uint8_t { all, set, map, bucket };
constexpr std::array<std::string_view, 4> names_of(Grouping) { return {"all", "set", "map", "bucket"}; }

// Collects rows, and compares algorithms on the queries that all of them solved. It keeps 28 bytes of each row,
// and 4 for each counter.
class Summary {
 public:
  void add(const Row& row);

  // The `indexes` of a result, after its rows.
  void add_indexes(const Json& indexes);
  // Likewise its whole record, with what made it and what disturbed it.
  void add_record(const Json& record);
  // What casts doubt on the comparison.
  std::vector<std::string> warnings() const;

  // Without a baseline, speed-ups are over `astar`, or else over the first algorithm. Throws InputError.
  Table table(Grouping grouping, const std::string& baseline = "") const;

  // The specs that have rows, in the order of their first.
  std::vector<std::string_view> algorithms() const;

  // What a reader of the table must know, a sentence a line.
  std::string caption(const std::string& baseline = "") const;

 private:
  using SourceName = std::array<std::string, 3>;  // set, scenario, map

  // The queries that one scenario asks on one map.
  struct Source {
    SourceName name;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ids;  // the column `query`, and its id; sorted
  };

  struct QueryInfo {
    std::uint32_t source;
    std::int32_t bucket;
    std::uint32_t again = 0;  // the next query under the same name, where files overlap; 0 for none
  };

  // NaN stands for an empty column.
  struct Sample {
    float time_ns = 0;
    float expanded = 0;
    float excess = 0;
    float update_ns = 0;
    float edits = 0;
    float memory_bytes = 0;
    Status status = Status::unsupported;
    bool present = false;
    bool proven = false;
  };

  // What an algorithm spends on one source, apart from its queries.
  struct Overhead {
    std::map<std::string, std::pair<double, double>> indexes;  // by name: nanoseconds and bytes
  };

  struct PlannerEntry {
    std::string algorithm;
    double radius;
    Model model;
    std::string clock = "navbench";
    std::map<std::string, std::deque<float>> counters;  // by name, then by query
    std::deque<Sample> samples;                         // by query
    std::map<std::uint32_t, Overhead> overheads;        // by source

    Sample sample(std::uint32_t query) const { return query < samples.size() ? samples[query] : Sample{}; }
    bool solved(std::uint32_t query) const { return sample(query).status == Status::ok; }
  };

  using Queries = std::vector<std::uint32_t>;
  class Comparison;

  std::uint32_t find_source(const Row& row);
  std::uint32_t find_query(const Row& row, const PlannerEntry& entry);
  std::string choose_baseline(const std::string& wanted) const;
  std::map<Table::Value, Queries> group_queries(Grouping grouping) const;

  std::map<SourceName, std::uint32_t> source_ids_;
  std::vector<Source> sources_;
  std::uint32_t last_source_ = 0;
  std::set<std::string> programs_;
  std::set<std::string> rules_;
  std::set<std::string> timing_warnings_;
  bool has_updates_ = false;
  std::vector<std::string> counters_;
  std::deque<QueryInfo> queries_;
  std::vector<PlannerEntry> entries_;
};

}  // namespace navbench
