#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "report/row.hpp"
#include "report/table.hpp"

namespace navbench {

enum class Grouping : std::uint8_t { all, set, map, bucket };
constexpr std::array<std::string_view, 4> names_of(Grouping) { return {"all", "set", "map", "bucket"}; }

// Collects rows, and compares algorithms on the queries that all of them solved.
class Summary {
 public:
  void add(const Row& row);

  // Without a baseline, speed-ups are over `astar`, or else over the first algorithm. Throws InputError.
  Table table(Grouping grouping, const std::string& baseline = "") const;

  // What a reader of the table must know, a sentence a line.
  std::string caption(const std::string& baseline = "") const;

 private:
  struct Source {
    std::string set;
    std::string scenario;
    std::string map;
    auto operator<=>(const Source&) const = default;
  };
  struct QueryInfo {
    const Source* source;
    std::int64_t bucket;
    std::uint32_t again = 0;  // the next query under the same name, where files overlap; 0 for none
  };

  // NaN stands for an empty column.
  struct Sample {
    double time_ns = 0;
    float expanded = 0;
    float excess = 0;
    Status status = Status::unsupported;
    bool present = false;
    bool proven = false;
  };
  struct Contender {
    std::string algorithm;
    double radius;
    Model model;
    bool has_own_clock = false;
    std::vector<Sample> samples;  // by query

    Sample sample(std::uint32_t query) const { return query < samples.size() ? samples[query] : Sample{}; }
  };
  using Queries = std::vector<std::uint32_t>;

  std::uint32_t find_query(const Row& row, const Contender& contender);
  std::string choose_baseline(const std::string& wanted) const;
  std::map<Table::Value, Queries> group_queries(Grouping grouping) const;
  std::vector<std::vector<Table::Value>> compare(const Queries& queries, double radius,
                                                 const std::string& baseline) const;

  std::map<Source, std::map<std::int64_t, std::uint32_t>> query_ids_;
  std::vector<QueryInfo> queries_;
  std::vector<Contender> contenders_;
};

}  // namespace navbench
