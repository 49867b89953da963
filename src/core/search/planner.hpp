#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/geometry/path.hpp"
#include "core/search/search_clock.hpp"
#include "core/world/query.hpp"

namespace navbench {

// Defined in docs/results.md.
struct SearchStatistics {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t peak_open = 0;
  std::uint64_t memory_bytes = 0;

  void note_open(std::uint64_t size) { peak_open = std::max(peak_open, size); }

  void add_simultaneous(const SearchStatistics& search) {
    *this = {expanded + search.expanded, generated + search.generated, peak_open + search.peak_open,
             memory_bytes + search.memory_bytes};
  }

  // Searches that run one after another reuse their memory.
  void add_search(const SearchStatistics& search) {
    expanded += search.expanded;
    generated += search.generated;
    note_open(search.peak_open);
    memory_bytes = std::max(memory_bytes, search.memory_bytes);
  }
};

inline constexpr std::size_t kMaxCounters = 16;

// Of a path that came in pieces; see docs/agents.md.
struct CallTimes {
  Nanoseconds first_move = 0;
  Nanoseconds max_call = 0;
};

// The caller owns it, and clears it between queries.
struct Answer {
  Path path;
  bool proven = false;
  bool hit_cap =
      false;  // a `limit` that is not the clock's: a cap that the user set, or an outside program that failed
  SearchStatistics statistics;
  std::array<double, kMaxCounters> counters{};  // by Algorithm::counters
  std::optional<Nanoseconds> first_time_ns;
  std::optional<double> first_length;
  std::optional<Nanoseconds> own_time_ns;  // of an outside program, which also reports no effort
  std::string note;                        // why there is no answer, where the status does not say

  std::uint64_t calls = 1;                       // 0 where an outside program does not say
  std::optional<CallTimes> own_call_times = {};  // of an outside program
  bool has_shortest_steps = false;               // it claims that each is on a shortest path of the map as then known

  // Of one more search for the same query.
  void add_effort(const Answer& search) {
    statistics.add_search(search.statistics);
    for (std::size_t i = 0; i < counters.size(); ++i) counters[i] += search.counters[i];
  }

  void clear() {
    path.clear();
    proven = hit_cap = false;
    statistics = {};
    counters = {};
    first_time_ns = own_time_ns = std::nullopt;
    first_length.reset();
    note.clear();
    calls = 1;
    own_call_times.reset();
    has_shortest_steps = false;
  }
};

// A search, for a picture. A figure is a point, a segment or a polygon.
struct Sketch {
  using Figure = std::vector<Point>;
  std::vector<Figure> expanded;
  std::vector<Figure> channel;
};

struct WalkRecord;

// Owns scratch memory and borrows indexes. No answer depends on an earlier query.
class Planner {
 public:
  Planner() = default;
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  virtual ~Planner() = default;

  // Called once, before any timing, with the radius of all queries. May throw Unsupported.
  virtual void prepare(double /*radius*/) {}

  // An exception makes the row `wrong`, and the run goes on; only Interrupted and InputError end it.
  virtual Status find_path(const Query& query, const SearchClock& clock, Answer& answer) = 0;

  // Reads what the last search left in the scratch memory, so searching pays nothing for it.
  virtual void sketch(Sketch& /*sketch*/) {}

  // Announces the next calls of find_path, in order. Only outside programs, which work in batches, may use it.
  virtual void begin_pass(std::span<const Query> /*queries*/, Nanoseconds /*limit_per_query*/) {}

  // On an unknown map, does before the clock starts what is no part of the next find_path: it forgets the last walk,
  // and takes the record that spares it the looking.
  virtual void begin_query(WalkRecord& /*record*/) {}
};

}  // namespace navbench
