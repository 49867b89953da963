#pragma once

#include <filesystem>

#include "lab/results/row_fingerprint.hpp"

namespace navbench {

// All that navbench knows of what earlier releases stored. Readers pass it through here, so that the rest of the code
// sees only today's forms.

// Among the timing warnings of such a result.
inline constexpr std::string_view kTimeWasSubtracted =
    "an earlier navbench subtracted waiting time from some of these times, so an algorithm that sleeps or uses threads "
    "looks too fast; run it again";

// Of a result, or at the head of a journal.
void upgrade_record(Json& record);

// An object that has TimingNotes: a record's `meta`, or a line of a journal.
void upgrade_timing_notes(Json& object);

// Follows the rows of one file.
class RowUpgrade {
 public:
  const Row& operator()(const Row& row);
  // Of rows that have lost their record, which would say whether time was subtracted.
  bool may_have_subtracted_time() const { return may_have_subtracted_time_; }

 private:
  Row upgraded_;
  bool may_have_subtracted_time_ = false;
};

// Whether a journal's line of column names is today's, without some that were added since.
bool is_earlier_journal_header(std::string_view header, std::string_view today);
void upgrade_journal_row(std::string_view header, Row& row);

// X.csv and X.jsonl shared X.meta.json, which had no fingerprint. This is the record that a result may still share.
std::filesystem::path shared_record_of(const std::filesystem::path& result);

// Before X.csv is written: gives X.jsonl its own copy of a record that they share.
void unshare_record(const std::filesystem::path& result);

// The other result that a record without a fingerprint was written for, if it was written later.
std::optional<std::filesystem::path> later_sharer_of(const std::filesystem::path& result);

// How many rows a record without a fingerprint is for, if it says.
std::optional<std::size_t> stated_row_count(const Json& record);

}  // namespace navbench
