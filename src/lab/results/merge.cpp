#include "lab/results/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/notice.hpp"
#include "lab/results/result_reader.hpp"
#include "lab/results/run_record.hpp"

namespace navbench {

Merge::Merge(const std::vector<std::filesystem::path>& parts, Notify notify) : notify_(std::move(notify)) {
  for (const auto& part : parts) {
    try {
      add(part);
    } catch (const Json::exception&) {
      throw InputError(part, "its meta data is damaged; run this shard again");
    }
  }
  const std::size_t count = record_["meta"]["shard"]["count"];
  std::vector<std::string> missing;
  for (std::size_t shard = 0; shard < count && missing.size() < 50; ++shard) {
    if (!parts_.contains(shard)) missing.push_back(fmt::format("{}/{}", shard, count));
  }
  if (!missing.empty())
    throw InputError(fmt::format("missing: shard {}; run that, and give its file too", fmt::join(missing, ", ")));

  if (programs_.size() > 1) {
    notify_(describe_mixed_programs(programs_));
    notes_.warnings.insert(describe_mixed_programs(programs_));
  }
  record_["meta"].update(notes_.to_json());
  record_["meta"]["shard"] = nullptr;
  record_["meta"]["merged_from"] = count;
  record_["meta"]["scenarios"] = record_["indexes"] = Json::array();
  for (const auto& [position, piece] : pieces_) {
    record_["meta"]["scenarios"].push_back(piece.entry);
    for (const Json& index : piece.indexes) record_["indexes"].push_back(index);
  }
}

void Merge::add(const std::filesystem::path& part) {
  std::vector<std::string> lines;
  const Json record = read_results(
      part,
      [&](const Row& row) {
        if (counters_.empty()) counters_ = counter_names(row);
        lines.push_back(format_csv_rows({&row, 1}, counters_));
      },
      notify_);
  require_fit(part, record);
  programs_.insert(program_of(record));
  notes_.add(TimingNotes::from(record["meta"]));
  std::size_t row = 0;
  std::size_t index = 0;
  for (const Json& entry : record.at("meta").at("scenarios")) {
    Piece& piece = pieces_[entry.at("position")] = {entry};
    const std::size_t end = row + entry.at("rows").get<std::size_t>();
    for (; row < std::min(end, lines.size()); ++row) piece.csv += lines[row];
    row = end;
    while (piece.indexes.size() < entry.at("indexes")) piece.indexes.push_back(record.at("indexes").at(index++));
  }
  if (row != lines.size())
    throw InputError(part, fmt::format("it has {} rows, but should have {}; run this shard again", lines.size(), row));
}

void Merge::require_fit(const std::filesystem::path& part, const Json& record) {
  if (!record.contains("meta"))
    throw InputError(part, "no .meta.json of its own lies beside it; finish its run, or copy that file too");
  const Json shard = find_in(record, "/meta/shard");
  if (shard.is_null()) throw InputError(part, "this is no shard; give the results of 'run --shard I/N'");
  const std::size_t index = shard.at("index");
  const std::size_t count = shard.at("count");
  if (parts_.empty()) {
    record_ = record;
  } else {
    std::string difference = describe_difference(record, record_);
    for (const std::string key : {"shard/count", "version", "commit", "flags"}) {
      const Json value = find_in(record, "/meta/" + key);
      const Json expected = find_in(record_, "/meta/" + key);
      if (value != expected)
        difference = fmt::format("its {} is {}, not {}", key == "shard/count" ? "number of shards" : key, dump(value),
                                 dump(expected));
    }
    if (!difference.empty()) {
      throw InputError(part, fmt::format("this is of another run than {}: {}; run it again",
                                         parts_.begin()->second.string(), difference));
    }
    if (find_in(record, "/meta/cpu") != find_in(record_, "/meta/cpu"))
      notify_("the shards ran on different processors, so compare times only within a scenario");
    for (const std::string key : {"wrong_rows", "disagreements"}) {
      record_["meta"][key] = record_["meta"].at(key).get<std::size_t>() + record["meta"].at(key).get<std::size_t>();
    }
  }
  if (const auto [earlier, is_new] = parts_.try_emplace(index, part); !is_new) {
    throw InputError(part, fmt::format("shard {}/{} is repeated: {} is the same one; give it once", index, count,
                                       earlier->second.string()));
  }
}

void Merge::for_each_scenario(const std::function<void(std::span<const Row>)>& take) const {
  for (const auto& [position, piece] : pieces_) {
    std::vector<Row> rows;
    read_csv_rows({"merge", format_csv_header(counters_) + piece.csv}, [&](const Row& row) { rows.push_back(row); });
    take(rows);
  }
}

}  // namespace navbench
