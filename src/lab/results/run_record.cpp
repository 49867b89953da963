#include "lab/results/run_record.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/base/build_info.hpp"
#include "core/base/text.hpp"
#include "io/text/bytes.hpp"
#include "io/text/output_guard.hpp"
#include "io/text/sha256.hpp"

namespace navbench {
namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trimmed(std::string_view(line).substr(line.find(':') + 1)));
  }
  return "unknown";
}

// The median time of a query that does nothing. It is part of every time_ns.
Nanoseconds clock_overhead() {
  std::vector<Nanoseconds> times(1001);
  for (Nanoseconds& time : times) time = Stopwatch().elapsed();
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("+,-./:=_").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return fmt::format("'{}'", fmt::join(split(word, '\''), "'\\''"));
}

}  // namespace

Json to_json(const IndexReport& report) {
  Json object{{"index", report.name},
              {"build_ns", report.build_ns},
              {"bytes", report.size.is_known ? Json(report.size.bytes) : Json()}};
  if (report.load_ns) object["load_ns"] = *report.load_ns;
  for (const auto& [name, count] : report.size.counts) object[name] = count;
  object["used_by"] = report.used_by;
  for (const double radius : report.radii) object["radii"].push_back(json_number(radius));
  return object;
}

bool is_used_by(const Json& index, const std::string& algorithm, double radius) {
  const auto lists = [&](const char* key, const Json& value) {
    const auto list = index.find(key);
    return list != index.end() && std::find(list->begin(), list->end(), value) != list->end();
  };
  return lists("used_by", algorithm) && lists("radii", radius);
}

std::string shell_line(const std::vector<std::string>& command) {
  std::vector<std::string> line(command.size());
  std::ranges::transform(command, line.begin(), shell_word);
  return fmt::format("{}", fmt::join(line, " "));
}

Json start_record(const std::filesystem::path& program, const std::vector<std::string>& command, const Json& options,
                  const std::vector<HashedFile>& inputs) {
  Json files = Json::array();
  for (const HashedFile& file : inputs)
    files.push_back({{"name", file.name}, {"path", file.path}, {"sha256", file.sha256}});
  std::set<std::filesystem::path> others = OutputGuard::inputs();
  for (const HashedFile& file : inputs) others.erase(std::filesystem::current_path() / file.path);
  const Json meta{{"command", shell_line(command)},
                  {"directory", std::filesystem::current_path().string()},
                  {"version", kBuild.version},
                  {"commit", kBuild.commit},
                  {"program_sha256", sha256(read_bytes(program, SIZE_MAX))},
                  {"compiler", kBuild.compiler},
                  {"flags", kBuild.flags},
                  {"cpu", cpu_name()},
                  {"cores", std::thread::hardware_concurrency()},
                  {"seed", find_in(options, "/seed")},
                  {"clock_overhead_ns", clock_overhead()},
                  {"options", options},
                  {"inputs", files},
                  {"other_inputs", others}};
  return {{"schema", kResultSchema}, {"meta", meta}, {"indexes", Json::array()}};
}

// Values are compared as they are written, which is all that a stored record knows of a name that is not UTF-8.
std::string describe_difference(const Json& record, const Json& expected) {
  const Json options = find_in(expected, "/meta/options");
  const Json others = find_in(record, "/meta/options");
  for (const auto& [name, value] : options.items()) {
    const std::string other = dump(others.contains(name) ? others[name] : Json());
    if (other != dump(value)) return fmt::format("the option {} is {}, not {}", name, other, dump(value));
  }
  const Json files = find_in(record, "/meta/inputs");
  const Json expected_files = find_in(expected, "/meta/inputs");
  for (std::size_t i = 0;
       files.is_array() && expected_files.is_array() && i < std::min(files.size(), expected_files.size()); ++i) {
    const std::string name = dump(find_in(files[i], "/name"));
    const std::string expected_name = dump(find_in(expected_files[i], "/name"));
    if (name != expected_name) return fmt::format("there is the input {} in place of {}", name, expected_name);
    if (find_in(files[i], "/sha256") != find_in(expected_files[i], "/sha256"))
      return fmt::format("the input {} has changed", name);
  }
  if (files.size() == expected_files.size()) return "";
  return fmt::format("there are {} input files, not {}", files.size(), expected_files.size());
}

Json find_in(const Json& record, const std::string& path) {
  const Json::json_pointer pointer(path);
  return record.contains(pointer) ? record[pointer] : Json();
}

bool has_failed(const Json& record, bool strict) {
  return find_in(record, "/meta/wrong_rows") > 0 || (strict && find_in(record, "/meta/disagreements") > 0);
}

std::vector<std::string> texts_in(const Json& list) {
  std::vector<std::string> texts;
  for (const Json& item : list) {
    if (item.is_string()) texts.push_back(item.get<std::string>());
  }
  return texts;
}

std::vector<std::string> warnings_of(const Json& record) {
  std::vector<std::string> warnings = texts_in(find_in(record, "/caveats"));
  std::ranges::move(texts_in(find_in(record, "/meta/timing_warnings")), std::back_inserter(warnings));
  return warnings;
}

void add_caveat(Json& record, const std::string& caveat) {
  Json& caveats = record["caveats"];
  if (!caveats.is_array()) caveats = Json::array();
  if (std::find(caveats.begin(), caveats.end(), caveat) == caveats.end()) caveats.push_back(caveat);
}

std::vector<std::string> counters_of(const Json& record) {
  const Json names = find_in(record, "/meta/counters");
  return names.is_null() ? std::vector<std::string>() : names.get<std::vector<std::string>>();
}

std::string program_of(const Json& record) {
  constexpr std::size_t kShownDigits = 12;
  const Json hash = find_in(record, "/meta/program_sha256");
  if (hash.is_string()) return "program " + hash.get<std::string>().substr(0, kShownDigits);
  const Json commit = find_in(record, "/meta/commit");
  return commit.is_string() ? "a build of commit " + commit.get<std::string>().substr(0, kShownDigits)
                            : "an unknown program";
}

std::string describe_mixed_programs(const std::set<std::string>& programs) {
  return fmt::format("these rows come from different builds of navbench ({}), so compare their times with care",
                     fmt::join(programs, ", "));
}

}  // namespace navbench
