#include "lab/results/journal.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/notice.hpp"
#include "core/base/text.hpp"
#include "io/text/sha256.hpp"
#include "lab/results/csv_rows.hpp"
#include "lab/results/run_record.hpp"

namespace navbench {

Journal::Journal(const std::filesystem::path& result, Json record, bool with_samples, Notify notify)
    : rows_name_(std::filesystem::path(result).replace_extension(".partial.csv")),
      log_name_(std::filesystem::path(result).replace_extension(".partial.log")),
      log_(log_name_),
      rows_(rows_name_),
      record_(std::move(record)),
      with_samples_(with_samples),
      notify_(std::move(notify)),
      header_(format_csv_header(counters_of(record_), with_samples)) {
  if (!log_.try_lock())
    throw InputError(log_name_, "another navbench is working on this run; wait for it, or choose another name");
  is_kept_ = rows_.size() > 0 && std::ranges::count(log_.read(0, SIZE_MAX), '\n') > 1;
}

Journal::~Journal() {
  if (is_kept_) return;
  std::error_code ignored;
  std::filesystem::remove(log_name_, ignored);
  std::filesystem::remove(rows_name_, ignored);
}

bool Journal::resume() {
  if (!is_kept_) return false;
  const std::string log = log_.read(0, SIZE_MAX);
  std::vector<std::string_view> lines = split(log, '\n');
  lines.pop_back();
  const Json earlier = Json::parse(lines.front(), nullptr, false);
  if (find_in(earlier, "/schema") != kResultSchema) {
    throw InputError(log_name_, 1, "this is no log that this navbench can read; leave out --resume to start again");
  }
  std::string difference = describe_difference(record_, earlier);
  if (find_in(record_, "/meta/shard") != find_in(earlier, "/meta/shard")) difference = "--shard is another";
  if (!difference.empty()) {
    throw InputError(log_name_,
                     fmt::format("cannot resume: {}; put that back, or leave out --resume to start again", difference));
  }
  const std::string start = rows_.read(0, header_.size());
  const std::string header = start.substr(0, start.find('\n') + 1);
  if (header != header_ && !is_earlier_csv_header(header, with_samples_)) {
    throw InputError(rows_name_, 1, "this file was changed since the run stopped; leave out --resume to start again");
  }

  rows_end_ = header.size();
  log_end_ = lines.front().size() + 1;
  for (std::size_t i = 1; i < lines.size() && accept(Json::parse(lines[i], nullptr, false), earlier); ++i)
    log_end_ += lines[i].size() + 1;
  log_.truncate(log_end_);
  rows_.truncate(rows_end_);
  if (header != header_) add_columns(header, earlier);

  std::set<std::string> programs{program_of(record_)};
  for (const auto& [key, entry] : entries_) programs.insert(entry.program);
  if (programs.size() > 1) mixture_ = describe_mixed_programs(programs);
  if (!mixture_ && find_in(record_, "/meta/cpu") != find_in(earlier, "/meta/cpu"))
    mixture_ = "the run began on another processor, so its times are mixed";
  if (mixture_) notify_(*mixture_);
  return true;
}

// Rewrites a journal that has fewer columns. Copies of both files stand by until that is done.
void Journal::add_columns(const std::string& old_header, const Json& earlier) {
  const auto copies = copy_aside();
  const OpenFile old_rows(copies[0]);
  const std::map<Batch::Key, Entry> old_entries = std::exchange(entries_, {});
  clear(earlier);
  const bool has_costs = old_header.find(",cost,") != std::string::npos;
  for (const auto& [key, entry] : old_entries) {
    Batch batch{key, {}, entry.indexes, entry.calibration_ns};
    read_csv_rows({copies[0], old_header + old_rows.read(entry.offset, entry.bytes)}, [&](Row row) {
      if (!has_costs) {
        if (row.status == Status::ok) row.cost = row.length;
        row.optimal_cost = row.optimal_length;
        if (row.model == Model::grid && row.status != Status::unsupported) row.moves = "8";
      }
      batch.rows.push_back(std::move(row));
    });
    append(batch, entry.program);
  }
  for (const auto& copy : copies) std::filesystem::remove(copy);
}

bool Journal::accept(const Json& line, const Json& earlier) {
  const auto is_count = [&](const char* key) { return line.contains(key) && line[key].is_number_unsigned(); };
  if (!is_count("scenario") || !is_count("part") || !is_count("bytes") || !is_count("yardstick_ns") ||
      !find_in(line, "/indexes").is_array())
    return false;
  const std::size_t bytes = line["bytes"];
  if (find_in(line, "/sha256") != sha256(rows_.read(rows_end_, bytes))) return false;
  entries_[{line["scenario"], line["part"]}] = {
      rows_end_,
      bytes,
      line["indexes"],
      line["yardstick_ns"],
      TimingNotes::from(line),
      find_in(line, "/program").is_string() ? line["program"].get<std::string>() : program_of(earlier)};
  rows_end_ += bytes;
  return true;
}

void Journal::start() {
  if (is_kept_)
    notify_(fmt::format("starting again, as --resume was not given; the unfinished run is now {}",
                        copy_aside()[0].string()));
  is_kept_ = false;
  clear(record_);
}

void Journal::clear(const Json& record) {
  log_.truncate(0);
  rows_.truncate(0);
  rows_.append(header_);
  log_.append(dump(record) + '\n');
  rows_end_ = rows_.size();
  log_end_ = log_.size();
}

// By copying, because the log's lock goes with its name.
std::array<std::filesystem::path, 2> Journal::copy_aside() const {
  const auto numbered = [](std::filesystem::path file, int number) {
    return file.replace_extension(fmt::format(".{}{}", number, file.extension().string()));
  };
  int number = 1;
  while (std::filesystem::exists(numbered(rows_name_, number)) || std::filesystem::exists(numbered(log_name_, number)))
    ++number;
  for (const auto& file : {rows_name_, log_name_}) std::filesystem::copy_file(file, numbered(file, number));
  return {numbered(rows_name_, number), numbered(log_name_, number)};
}

Batch Journal::read(Batch::Key key) const {
  const Entry& entry = entries_.at(key);
  Batch batch{key, {}, entry.indexes, entry.calibration_ns, entry.notes};
  if (mixture_) batch.notes.warnings.insert(*mixture_);
  read_csv_rows({rows_name_, header_ + rows_.read(entry.offset, entry.bytes)},
                [&](const Row& row) { batch.rows.push_back(row); });
  return batch;
}

void Journal::append(const Batch& batch, const std::string& program) {
  const std::string text = format_csv_rows(batch.rows, counters_of(record_), with_samples_);
  Json fields{{"scenario", batch.key.scenario},
              {"part", batch.key.part},
              {"bytes", text.size()},
              {"sha256", sha256(text)},
              {"indexes", batch.indexes},
              {"yardstick_ns", batch.calibration_ns},
              {"program", program}};
  fields.update(batch.notes.to_json());
  const std::string line = dump(fields) + '\n';
  try {
    rows_.append(text);
    rows_.sync();
    log_.append(line);
    log_.sync();
  } catch (const InputError&) {
    // So that the rows stay a whole result file.
    log_.truncate(log_end_);
    rows_.truncate(rows_end_);
    throw;
  }
  entries_[batch.key] = {rows_end_, text.size(), batch.indexes, batch.calibration_ns, batch.notes, program};
  rows_end_ += text.size();
  log_end_ += line.size();
  is_kept_ = true;
}

}  // namespace navbench
