#pragma once

#include <map>

#include "core/base/notice.hpp"
#include "io/text/bytes.hpp"
#include "lab/results/columns.hpp"
#include "lab/results/run_record.hpp"
#include "lab/results/timing_notes.hpp"

namespace navbench {

// The unit in which rows are measured and kept: a scenario, or a part of a long one.
struct Batch {
  struct Key {
    std::size_t scenario;  // its position among all of the run's, whatever the shard
    std::size_t part;

    auto operator<=>(const Key&) const = default;
  };

  Key key;
  std::vector<Row> rows;
  Json indexes = Json::array();
  std::int64_t calibration_ns = 0;
  TimingNotes notes;
};

// The finished batches of an unfinished run, in the order in which they ended. NAME.partial.csv has their rows, and
// NAME.partial.log a line for each that vouches for them. Whatever the log does not vouch for is cut off on resuming.
class Journal {
 public:
  // For the run that writes this result. Throws InputError where another process has it.
  Journal(const std::filesystem::path& result, Json record, bool with_samples, Notify notify);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  // Leaves no files unless they hold a batch.
  ~Journal();

  // For a dry run with --resume: whether there is an unfinished run. Throws InputError where it is of another command.
  static bool check_without_writing(const std::filesystem::path& result, const Json& record);

  // Takes up the unfinished run, and returns its record. Nothing where there is none. Where it is another run, that is
  // nothing too, or with `is_demanded` an InputError.
  std::optional<Json> resume(bool is_demanded);

  // An earlier unfinished run is moved aside.
  void start();

  bool contains(Batch::Key key) const { return entries_.contains(key); }
  std::size_t size() const { return entries_.size(); }
  Batch read(Batch::Key key) const;
  void append(const Batch& batch) { append(batch, program_of(record_)); }

  // Once the result is in place.
  void forget() { is_kept_ = false; }

  const std::filesystem::path& rows_file() const { return rows_name_; }

 private:
  struct Entry {
    std::uint64_t offset;
    std::size_t bytes;
    Json indexes;
    std::int64_t calibration_ns;
    TimingNotes notes;
    std::string program;
  };

  bool accept(Json line, const Json& earlier);
  void append(const Batch& batch, const std::string& program);

  void add_columns(const std::string& old_header, const Json& earlier);
  // Returns the copies of the rows and of the log.
  std::array<std::filesystem::path, 2> copy_aside() const;
  void clear(const Json& record);

  std::filesystem::path rows_name_;
  std::filesystem::path log_name_;
  OpenFile log_;
  OpenFile rows_;
  Json record_;
  bool with_samples_;
  Notify notify_;
  bool is_kept_ = false;
  std::string obstacle_;  // to taking up the files that are there
  std::string header_;
  std::optional<std::string> mixture_;  // a warning, where the run has changed programs
  std::uint64_t rows_end_ = 0;
  std::uint64_t log_end_ = 0;
  std::map<Batch::Key, Entry> entries_;
};

}  // namespace navbench
