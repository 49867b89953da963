#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/world/world.hpp"
#include "lab/results/columns.hpp"

namespace navbench {

inline constexpr int kResultSchema = 1;

struct HashedFile {
  std::string name;  // as the rows have it, wherever the file lies
  std::string path;
  std::string sha256;
};

// The words, quoted for a shell where they need it.
std::string shell_line(const std::vector<std::string>& command);

// The keys `schema`, `meta` and `indexes` of a run that is about to start. `options` has all that decides its rows.
Json start_record(const std::filesystem::path& program, const std::vector<std::string>& command, const Json& options,
                  const std::vector<HashedFile>& inputs);

// The first option or input in which two runs differ, such as "the option every is 2, not 1"; empty where there is
// none.
std::string describe_difference(const Json& record, const Json& expected);

// The names of the columns that the run's algorithms add.
std::vector<std::string> counters_of(const Json& record);

// Which build of navbench made a result, in a few words.
std::string program_of(const Json& record);
std::string describe_mixed_programs(const std::set<std::string>& programs);

// Whether a finished run found a wrong answer or, if it is strict, a length that is not its scenario's.
bool has_failed(const Json& record, bool strict);

// The value at a path such as "/meta/seed", or null.
Json find_in(const Json& record, const std::string& path);

// Puts a sentence under `caveats`, which says why these rows are not the whole result of a run.
void add_caveat(Json& record, const std::string& caveat);

// Its caveats and its timing warnings.
std::vector<std::string> warnings_of(const Json& record);
// The texts of a list, whatever else it holds.
std::vector<std::string> texts_in(const Json& list);

Json to_json(const IndexReport& report);
bool is_used_by(const Json& index, const std::string& algorithm, double radius);

}  // namespace navbench
