#pragma once

#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <string>

#include "lab/results/columns.hpp"
#include "lab/results/problem.hpp"
#include "lab/results/table.hpp"

namespace navbench {

enum class Grouping : std::uint8_t { all, set, map, bucket };
constexpr std::array<std::string_view, 4> names_of(Grouping) { return {"all", "set", "map", "bucket"}; }

// Collects rows, and compares algorithms on the queries of one problem that all of them solved. It keeps 36 bytes of
// each row, and 4 for each counter.
class Summary {
 public:
  using SourceName = std::array<std::string, 3>;  // set, scenario, map

  // The queries that one scenario asks on one map.
  struct Source {
    SourceName name;
    std::size_t problem;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ids;  // the column `query`, and its id; sorted
  };

  struct QueryInfo {
    std::uint32_t source;
    std::int32_t bucket;
    std::uint32_t ends;       // a hash of them, since drawn queries of one name may differ
    std::uint32_t again = 0;  // the next query under the same name, where files overlap; 0 for none
  };

  // NaN stands for an empty column.
  struct Sample {
    float time_ns = 0;
    float expanded = 0;
    float excess = 0;
    float update_ns = 0;
    float edits = 0;
    float first_move_ns = 0;
    float max_call_ns = 0;
    float calls = 0;
    Status status = Status::unsupported;
    bool present = false;
    bool proven = false;

    // The most that it asked of one frame: a call, or the update for an edit. A row without calls came in one piece.
    float frame_ns() const {
      return std::fmax(std::isnan(max_call_ns) ? time_ns : max_call_ns, edits > 0 ? update_ns / edits : NAN);
    }
  };

  // What an algorithm spends on one source, apart from its queries.
  struct Overhead {
    std::map<std::string, std::pair<double, double>> indexes;  // by name: nanoseconds and bytes, or NaN
    std::optional<double> peak_bytes;

    double build_ms() const;
    double megabytes() const;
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

  // The rows from now on are of this record's Problem. One result needs no such call. Returns its number.
  std::size_t begin(const Json& record);

  void add(const Row& row);

  // Adds the question of what never takes more than this in a frame, to the table and the advice.
  void set_frame_us(std::optional<double> microseconds) { frame_us_ = microseconds; }
  std::optional<double> frame_us() const { return frame_us_; }

  // The record of a result, after its rows.
  void add_record(const Json& record);

  // Why the rows are not all of a run, or not known to be.
  std::vector<std::string> caveats() const;

  // What a reader must know beside the times of these algorithms.
  std::vector<std::string> remarks() const;

  // By spec: for a plug-in, the name that it declares and the spec's other parameters. Libraries that declare the same
  // name are left out.
  std::map<std::string, std::string> declared_names() const;

  // The caveats, and all else that casts doubt on the comparison.
  std::vector<std::string> warnings() const;

  // Without a baseline, speed-ups are over `astar`, or else over the first algorithm. Throws InputError.
  Table table(Grouping grouping, const std::string& baseline = "") const;

  // The specs that have rows, in the order of their first.
  std::vector<std::string_view> algorithms() const;

  // What a reader of the table must know, a sentence a line.
  std::string caption(const std::string& baseline = "") const;

  // What it has collected, for those who draw conclusions from it.
  const std::vector<PlannerEntry>& entries() const { return entries_; }
  std::uint32_t source_id(std::uint32_t query) const { return queries_[query].source; }
  const Source& source_of(std::uint32_t query) const { return sources_[source_id(query)]; }
  const std::vector<Json>& metas() const { return metas_; }
  // The N of --edit-every, or else 0.
  std::size_t edit_every(std::size_t problem) const {
    return edit_every_.contains(problem) ? edit_every_.at(problem) : 0;
  }
  std::size_t problem_count() const { return problems_.size(); }
  Queries queries_of(std::size_t problem) const;
  // What sets it apart from the others; empty where there is only one.
  std::string describe_problem(std::size_t problem) const;

 private:
  class Comparison;

  std::uint32_t find_source(const Row& row);
  std::uint32_t find_query(const Row& row, const PlannerEntry& entry);
  void weigh_edits(std::size_t edit_every);
  void add_overheads(const Json& record);
  std::string choose_baseline(const std::string& wanted) const;
  std::map<Table::Value, Queries> group_queries(std::size_t problem, Grouping grouping) const;

  std::vector<Problem> problems_{Problem()};
  std::size_t problem_ = 0;  // of the rows that are coming
  std::map<std::pair<std::size_t, SourceName>, std::uint32_t> source_ids_;
  std::vector<Source> sources_;
  std::uint32_t last_source_ = 0;
  std::vector<Json> metas_;  // without their long lists
  std::set<std::string> programs_;
  std::set<std::string> caveats_;
  std::set<std::string> timing_warnings_;
  std::map<std::size_t, std::size_t> edit_every_;  // by problem
  bool has_updates_ = false;
  bool has_pieces_ = false;
  std::optional<double> frame_us_;
  std::vector<std::string> counters_;
  std::deque<QueryInfo> queries_;
  std::vector<PlannerEntry> entries_;
};

}  // namespace navbench
