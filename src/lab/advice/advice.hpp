#pragma once

#include "lab/results/summary.hpp"

namespace navbench {

// What a user should pick. The command line and the report both print this; docs/report.md has the rules.

enum class Question : std::uint8_t { exact, within_one_percent, no_index, under_edits, within_frame, against_detour };

struct Finding {
  Question question;
  Model model;
  std::vector<std::string> choice;  // several in a tie, the fastest first; none where the rows do not say
  double mean_us = 0;               // of the first
  std::string reason;
  double worst_edit_us = 0;  // of the first

  std::string title() const;
};

// For one problem and radius. The two models have different optima, so each has findings of its own.
struct Conclusion {
  std::string problem;  // empty where there is only one
  double radius;
  std::size_t edit_every;  // 0 without --edit-every
  std::vector<Finding> findings;
  std::vector<std::string> left_out;  // a sentence for each algorithm that is not considered
  std::vector<std::string> doubts;    // where the evidence is thin
};

// By spec, for the sentences.
using DisplayNames = std::map<std::string, std::string>;

std::vector<Conclusion> advise(const Summary& summary, const DisplayNames& names = {});

Json to_json(const std::vector<Conclusion>& advice);

// For a terminal: the answers to the question of Summary::set_frame_us alone, and nothing where it was not asked.
std::string format_frame_advice(const std::vector<Conclusion>& advice);
// For a terminal.
std::string format_advice(const std::vector<Conclusion>& advice, bool with_doubts);

}  // namespace navbench
