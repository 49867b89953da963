#include "lab/results/journal.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "core/base/notice.hpp"
#include "core/base/text.hpp"
#include "io/text/sha256.hpp"
#include "lab/results/csv_rows.hpp"
#include "lab/results/earlier_formats.hpp"
#include "lab/results/run_record.hpp"

namespace navbench {
namespace {

std::filesystem::path rows_file_of(std::filesystem::path result) { return result.replace_extension(".partial.csv"); }
std::filesystem::path log_file_of(std::filesystem::path result) { return result.replace_extension(".partial.log"); }

std::string find_obstacle(const Json& record, const Json& earlier) {
  if (find_in(earlier, "/schema") != kResultSchema || !find_in(earlier, "/meta").is_object())
    return "it has no log that this navbench can read";
  if (find_in(record, "/meta/shard") != find_in(earlier, "/meta/shard")) return "--shard is another";
  return describe_difference(record, earlier);
}

InputError cannot_resume(const std::filesystem::path& rows_file, const std::string& obstacle) {
  return {rows_file, fmt::format("cannot resume: {}; put that back, or leave out --resume to start again", obstacle)};
}

}  // namespace

Journal::Journal(const std::filesystem::path& result, Json record, bool with_samples, Notify notify)
    : rows_name_(rows_file_of(result)),
      log_name_(log_file_of(result)),
      log_(log_name_),
      rows_(rows_name_),
      record_(std::move(record)),
      with_samples_(with_samples),
      notify_(std::move(notify)),
      header_(format_csv_header(counters_of(record_), with_samples)) {
  if (!log_.try_lock())
    throw InputError(log_name_, "another navbench is working on this run; wait for it, or choose another name");
  // Rows are kept whether or not a log vouches for them.
  is_kept_ = rows_.size() > 0 && rows_.read(0, header_.size() + 1) != header_;
}

Journal::~Journal() {
  std::error_code ignored;
  if (!is_kept_ || log_.size() == 0) std::filesystem::remove(log_name_, ignored);
  if (!is_kept_) std::filesystem::remove(rows_name_, ignored);
}

bool Journal::check_without_writing(const std::filesystem::path& result, const Json& record) {
  if (!exists(rows_file_of(result))) return false;
  std::string first_line;
  std::getline(std::ifstream(log_file_of(result)), first_line);
  Json earlier = Json::parse(first_line, nullptr, false);
  upgrade_record(earlier);
  if (const std::string obstacle = find_obstacle(record, earlier); !obstacle.empty())
    throw cannot_resume(rows_file_of(result), obstacle);
  return true;
}

std::optional<Json> Journal::resume(bool is_demanded) {
  if (!is_kept_) return std::nullopt;
  const std::string log = log_.read(0, SIZE_MAX);
  const std::vector<std::string_view> lines = split(log, '\n');
  Json earlier = lines.size() > 1 ? Json::parse(lines.front(), nullptr, false) : Json();
  upgrade_record(earlier);
  const std::string start = rows_.read(0, header_.size());
  const std::string header = start.substr(0, start.find('\n') + 1);
  obstacle_ = find_obstacle(record_, earlier);
  if (obstacle_.empty() && header != header_ && !is_earlier_journal_header(header, header_))
    obstacle_ = "it was changed since the run stopped";
  if (!obstacle_.empty() && is_demanded) throw cannot_resume(rows_name_, obstacle_);
  if (!obstacle_.empty()) return std::nullopt;

  rows_end_ = header.size();
  log_end_ = lines.front().size() + 1;
  for (std::size_t i = 1; i + 1 < lines.size() && accept(Json::parse(lines[i], nullptr, false), earlier); ++i)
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
  return earlier;
}

// Rewrites a journal that has fewer columns. Copies of both files stand by until that is done.
void Journal::add_columns(const std::string& old_header, const Json& earlier) {
  const auto copies = copy_aside();
  const OpenFile old_rows(copies[0]);
  const std::map<Batch::Key, Entry> old_entries = std::exchange(entries_, {});
  clear(earlier);
  for (const auto& [key, entry] : old_entries) {
    Batch batch{key, {}, entry.indexes, entry.calibration_ns, entry.notes};
    read_csv_rows({copies[0], old_header + old_rows.read(entry.offset, entry.bytes)}, [&](Row row) {
      upgrade_journal_row(old_header, row);
      batch.rows.push_back(std::move(row));
    });
    append(batch, entry.program);
  }
  for (const auto& copy : copies) std::filesystem::remove(copy);
}

bool Journal::accept(Json line, const Json& earlier) {
  upgrade_timing_notes(line);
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
    notify_(fmt::format("starting again, as the unfinished run cannot be taken up: {}; it is now {}", obstacle_,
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
