#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "lab/advice/advice.hpp"

namespace navbench {
namespace {

// Lines after the first are indented.
std::string wrapped(const std::string& paragraph) {
  constexpr std::size_t kWidth = 116;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string_view word : words(paragraph)) {
    if (text.size() - line_start + word.size() >= kWidth) {
      text += "\n ";
      line_start = text.size();
    }
    text.append(text.empty() ? "" : " ").append(word);
  }
  return text + '\n';
}

std::string describe_setting(const Conclusion& conclusion) {
  return (conclusion.radius > 0 ? fmt::format(" at radius {}", conclusion.radius) : "") +
         (conclusion.problem.empty() ? "" : " with " + conclusion.problem) +
         (conclusion.edit_every > 0 && conclusion.problem.find("--edit-every") == std::string::npos
              ? fmt::format(", counting one edit in {} queries", conclusion.edit_every)
              : "");
}

std::string recommendation(const Conclusion& conclusion) {
  std::vector<std::string> choices;
  for (const Finding& finding : conclusion.findings) {
    if (finding.question != Question::exact || finding.choice.empty()) continue;
    choices.push_back(
        fmt::format("{} for {} paths ({}{:.1f} us{})", fmt::join(finding.choice, " or "),
                    finding.model == Model::grid ? "grid" : "any-angle", finding.choice.size() > 1 ? "a tie, at " : "",
                    finding.mean_us,
                    finding.worst_edit_us > 0 ? fmt::format("; worst edit {:.0f} us", finding.worst_edit_us) : ""));
  }
  const std::string where = describe_setting(conclusion);
  if (choices.empty()) return fmt::format("No algorithm proved every path shortest{}.\n", where);
  return fmt::format("Recommended, as the fastest that proved every path shortest{}: {}.\n", where,
                     fmt::join(choices, ", and "));
}

}  // namespace

std::string Finding::title() const {
  if (question == Question::against_detour) return "Shorter and faster than Detour";
  constexpr std::array kTitles = {"Fastest exact", "Fastest within 1%", "Best with no index", "Best under edits",
                                  "Best within a frame"};
  return fmt::format("{} {}", kTitles.at(static_cast<std::size_t>(question)),
                     model == Model::grid ? "on the grid" : "at any angle");
}

Json to_json(const std::vector<Conclusion>& advice) {
  Json list = Json::array();
  for (const Conclusion& conclusion : advice) {
    Json findings = Json::array();
    for (const Finding& finding : conclusion.findings)
      findings.push_back({{"question", finding.title()}, {"choice", finding.choice}, {"reason", finding.reason}});
    std::vector<std::string> doubts = conclusion.left_out;
    doubts.insert(doubts.end(), conclusion.doubts.begin(), conclusion.doubts.end());
    list.push_back({{"problem", conclusion.problem},
                    {"radius", json_number(conclusion.radius)},
                    {"edit_every", conclusion.edit_every == 0 ? Json() : Json(conclusion.edit_every)},
                    {"findings", findings},
                    {"doubts", doubts}});
  }
  return list;
}

std::string format_frame_advice(const std::vector<Conclusion>& advice) {
  std::string text;
  for (const Conclusion& conclusion : advice) {
    for (const Finding& finding : conclusion.findings) {
      if (finding.question == Question::within_frame)
        text += '\n' + wrapped(fmt::format("{}{}: {}", finding.title(), describe_setting(conclusion), finding.reason));
    }
  }
  return text;
}

std::string format_advice(const std::vector<Conclusion>& advice, bool with_doubts) {
  std::string text;
  for (const Conclusion& conclusion : advice) {
    text += '\n' + recommendation(conclusion);
    const Finding* last = nullptr;
    for (const Finding& finding : conclusion.findings) {
      const bool repeats = last != nullptr && last->reason == finding.reason;
      const bool is_asked_for =
          finding.question == Question::against_detour || finding.question == Question::within_frame;
      if ((finding.choice.empty() && !is_asked_for) || repeats) continue;
      text += wrapped(fmt::format("- {}: {}", finding.title(), finding.reason));
      last = &finding;
    }
    for (const std::string& sentence : conclusion.left_out) text += wrapped("- " + sentence);
    for (const std::string& sentence : with_doubts ? conclusion.doubts : std::vector<std::string>())
      text += wrapped("- " + sentence);
  }
  return text;
}

}  // namespace navbench
