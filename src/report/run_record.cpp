#include "report/run_record.hpp"

#include <algorithm>
#include <fstream>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/build_info.hpp"
#include "core/text.hpp"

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
  Json object{{"index", report.name}, {"build_ns", report.build_ns}, {"bytes", report.size.bytes}};
  for (const auto& [name, count] : report.size.counts) object[name] = count;
  object["used_by"] = report.used_by;
  return object;
}

Json to_json(const RunRecord& record) {
  std::vector<std::string> command(record.command.size());
  std::ranges::transform(record.command, command.begin(), shell_word);
  Json inputs = Json::array();
  for (const HashedFile& file : record.inputs) inputs.push_back({{"path", file.path}, {"sha256", file.sha256}});
  Json indexes = Json::array();
  for (const MapIndex& index : record.indexes) {
    indexes.push_back({{"set", index.set}, {"scenario", index.scenario}, {"map", index.map}});
    indexes.back().update(to_json(index.report));
  }
  static const Nanoseconds kClockOverhead = clock_overhead();
  const Json meta{{"command", fmt::format("{}", fmt::join(command, " "))},
                  {"version", kBuild.version},
                  {"commit", kBuild.commit},
                  {"compiler", kBuild.compiler},
                  {"flags", kBuild.flags},
                  {"cpu", cpu_name()},
                  {"cores", std::thread::hardware_concurrency()},
                  {"seed", record.seed},
                  {"terrain", record.terrain},
                  {"endpoints", record.endpoints},
                  {"warmup", record.warmup},
                  {"repeat", record.repeat},
                  {"clock_overhead_ns", kClockOverhead},
                  {"complete", record.complete},
                  {"inputs", inputs}};
  return {{"schema", kResultSchema}, {"meta", meta}, {"indexes", indexes}};
}

}  // namespace navbench
