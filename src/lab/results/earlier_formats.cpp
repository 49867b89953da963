#include "lab/results/earlier_formats.hpp"

#include <numbers>

#include "io/text/bytes.hpp"
#include "io/text/output_guard.hpp"
#include "lab/results/result_format.hpp"
#include "lab/results/run_record.hpp"

namespace navbench {

void upgrade_record(Json& record) {
  if (!find_in(record, "/meta").is_object()) return;
  Json& meta = record["meta"];
  const Json options{{"moves", "8"},          {"diagonal_cost", std::numbers::sqrt2},
                     {"costs", nullptr},      {"step_cost", "mean"},
                     {"blocked", nullptr},    {"bounds", nullptr},
                     {"crs", "plane"},        {"queries", 100},
                     {"nearest", false},      {"query", nullptr},
                     {"only", nullptr},       {"up", "y"},
                     {"links", nullptr},      {"bake", nullptr},
                     {"query_file", nullptr}, {"sight", nullptr},
                     {"edit_every", nullptr}};
  if (!meta["options"].is_object()) meta["options"] = Json::object();
  for (const auto& [key, value] : options.items()) {
    if (!meta["options"].contains(key)) meta["options"][key] = value;
  }
  if (!meta["changing_part_size"].is_number_unsigned()) meta["changing_part_size"] = 0U;
  if (!meta.contains("passes")) meta["passes"] = find_in(meta, "/options/repeat");
  upgrade_timing_notes(meta);

  // A plug-in that did not say how large its index is had 0.
  if (!find_in(record, "/indexes").is_array()) return;
  for (Json& index : record["indexes"]) {
    const Json user = find_in(index, "/used_by/0");
    if (find_in(index, "/bytes") == 0 && user.is_string() && is_users_code(user.get<std::string>()))
      index["bytes"] = nullptr;
  }
}

void upgrade_timing_notes(Json& object) {
  if (!object.is_object() || !object.contains("corrected_samples")) return;
  if (object["corrected_samples"] != 0 && object["timing_warnings"].is_array())
    object["timing_warnings"].push_back(kTimeWasSubtracted);
  object.erase("corrected_samples");
}

const Row& RowUpgrade::operator()(const Row& row) {
  if (row.time_ns && !row.cpu_ns && is_users_code(row.algorithm)) may_have_subtracted_time_ = true;
  if (row.edits || !row.update_ns) return row;
  // Edits were not counted, so each update stands for one.
  upgraded_ = row;
  upgraded_.edits = row.update_ns > 0 ? 1 : 0;
  return upgraded_;
}

bool is_earlier_journal_header(std::string_view header, std::string_view today) {
  // Counters and samples follow the last column.
  const std::string last = "," + std::string(columns().back().name);
  const std::string_view tail = today.substr(today.find(last) + last.size());
  return std::ranges::any_of(std::array{",cost,", ",replay,", ",cpu_ns", ",start_z", ",first_move_ns"},
                             [&](const char* first_added) {
                               return header == std::string(today.substr(0, today.find(first_added))).append(tail);
                             });
}

void upgrade_journal_row(std::string_view header, Row& row) {
  // Calls were not timed, and only `pra:k` and outside programs may have made more than one.
  const bool has_pieces = row.clock == "own" || (row.algorithm.starts_with("pra") && row.first_time_ns);
  if (row.time_ns && !row.calls && !has_pieces) {
    row.first_move_ns = row.max_call_ns = row.time_ns;
    row.calls = 1;
  }
  if (header.find(",cost,") != std::string_view::npos) return;
  if (row.status == Status::ok) row.cost = row.length;
  row.optimal_cost = row.optimal_length;
  if (row.model == Model::grid && row.status != Status::unsupported) row.moves = "8";
}

std::filesystem::path shared_record_of(const std::filesystem::path& result) {
  return (result.parent_path() / plain_name(result)).replace_extension(".meta.json");
}

void unshare_record(const std::filesystem::path& result) {
  const std::filesystem::path lines = std::filesystem::path(result).replace_extension(".jsonl");
  const std::filesystem::path shared = shared_record_of(result);
  if (lines == result || !exists(lines) || !exists(shared) || exists(meta_file_of(lines))) return;
  std::filesystem::copy_file(shared, meta_file_of(lines));
  OutputGuard::release(shared);
}

std::optional<std::filesystem::path> later_sharer_of(const std::filesystem::path& result) {
  const std::filesystem::path other =
      std::filesystem::path(result).replace_extension(extension_of(result) == ".csv" ? ".jsonl" : ".csv");
  if (plain_name(result) != result.filename() || !exists(other) ||
      exists(meta_file_of(std::filesystem::path(result).replace_extension(".jsonl"))))
    return std::nullopt;
  return last_write_time(other) > last_write_time(result) ? std::optional(other) : std::nullopt;
}

std::optional<std::size_t> stated_row_count(const Json& record) {
  std::optional<std::size_t> count;
  for (const Json& scenario : find_in(record, "/meta/scenarios")) {
    if (const Json rows = find_in(scenario, "/rows"); rows.is_number_unsigned())
      count = count.value_or(0) + rows.get<std::size_t>();
  }
  return count;
}

}  // namespace navbench
