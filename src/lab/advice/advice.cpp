#include "lab/advice/advice.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lab/advice/contest.hpp"
#include "lab/results/earlier_formats.hpp"
#include "lab/results/run_record.hpp"

namespace navbench {
namespace {

using Entrants = std::vector<const Contest::Entrant*>;
using PlannerEntries = std::vector<const Summary::PlannerEntry*>;

constexpr double kRoundingPercent = 1e-4;

bool is_within_one_percent(const Contest::Entrant& entrant) { return entrant.worst_excess <= 1 + kRoundingPercent; }

template <class Test>
Entrants those_that(const Contest& contest, Test test) {
  Entrants entrants;
  for (const Contest::Entrant& entrant : contest.ranking()) {
    if (test(entrant)) entrants.push_back(&entrant);
  }
  return entrants;
}

std::string describe_quality(const Contest::Entrant& entrant) {
  if (entrant.is_proven) return "Every path is proven optimal.";
  if (std::isinf(entrant.worst_excess)) return "The rows do not say how good its paths are.";
  if (entrant.worst_excess <= kRoundingPercent) return "Every path was optimal, though not every one was proven.";
  return fmt::format("Its worst path is {:.2f}% above the optimum.", entrant.worst_excess);
}

std::string describe_index(const Contest::Entrant& entrant) {
  if (entrant.has_index != true) return "";
  const auto megabytes = entrant.index_mb.mean();
  return fmt::format(" Its indexes take {:.1f} ms to build{}.", entrant.build_ms.mean().value_or(0),
                     megabytes ? fmt::format(", and {:.2f} MB", *megabytes) : "");
}

std::string describe_edits(const Contest::Entrant& entrant) {
  if (entrant.edits == 0) return "";
  return fmt::format(" An edit takes it {:.1f} µs on average, and {:.1f} µs at worst.",
                     entrant.update_ns / entrant.edits / 1e3, entrant.worst_edit_ns / 1e3);
}

std::string_view describe_tie(const Contest::Lead& lead) {
  if (!lead.is_tie) return "";
  const bool is_wide = lead.ratio >= 1.5 && lead.over_maps && lead.over_maps->low <= 1;
  return is_wide ? ", but the winner depends on the map" : ", which is too close to call";
}

std::string counted(std::size_t number, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", number, number == 1 ? one : many);
}

// The conclusion for one problem and radius.
class Adviser {
 public:
  Adviser(const Summary& summary, const DisplayNames& names, std::size_t problem, double radius)
      : summary_(summary),
        names_(names),
        queries_(summary.queries_of(problem)),
        conclusion_{summary.describe_problem(problem), radius, summary.edit_every(problem)} {
    std::set<std::uint32_t> edited;
    for (const Summary::PlannerEntry& entry : summary.entries()) {
      if (entry.radius != radius || count(entry, [](const Summary::Sample&) { return true; }) == 0) continue;
      if (const std::string objection = find_objection(entry); !objection.empty()) {
        conclusion_.left_out.push_back(fmt::format("{} is not considered{}.", name(entry.algorithm), objection));
        continue;
      }
      sound_.push_back(&entry);
      for (const std::uint32_t query : queries_) {
        if (entry.sample(query).update_ns > 0) edited.insert(summary.source_id(query));
      }
    }
    std::ranges::copy_if(queries_, std::back_inserter(edited_),
                         [&](std::uint32_t query) { return edited.contains(summary.source_id(query)); });
  }

  Conclusion conclude() && {
    for (const Model model : {Model::grid, Model::plane}) add_findings(model);
    if (!sound_.empty()) add_doubts();
    return std::move(conclusion_);
  }

 private:
  const std::string& name(const std::string& spec) const { return names_.contains(spec) ? names_.at(spec) : spec; }

  template <class Test>
  std::size_t count(const Summary::PlannerEntry& entry, Test test) const {
    return std::ranges::count_if(
        queries_, [&](std::uint32_t query) { return entry.sample(query).present && test(entry.sample(query)); });
  }

  std::size_t count(const Summary::PlannerEntry& entry, Status status) const {
    return count(entry, [&](const Summary::Sample& sample) { return sample.status == status; });
  }

  // It continues the sentence "X is not considered".
  std::string find_objection(const Summary::PlannerEntry& entry) const {
    std::vector<std::string> faults;
    for (const auto& [status, words] : {std::pair(Status::wrong, "wrong"),
                                        {Status::limit, "stopped by a limit"},
                                        {Status::unsupported, "unsupported"}}) {
      if (const std::size_t rows = count(entry, status); rows > 0) faults.push_back(fmt::format("{} {}", rows, words));
    }
    if (!faults.empty())
      return fmt::format(". Of its {} answers: {}", count(entry, [](const Summary::Sample&) { return true; }),
                         fmt::join(faults, ", "));
    if (std::ranges::any_of(summary_.entries(), [&](const auto& other) {
          return other.algorithm == entry.algorithm && count(other, Status::wrong) > 0;
        }))
      return ", since it has wrong answers at another radius";
    if (count(entry, [](const Summary::Sample& sample) {
          return sample.status == Status::ok && std::isnan(sample.time_ns);
        }) > 0)
      return ", since some of its paths have no time";
    if (is_users_code(entry.algorithm) && std::ranges::count(summary_.warnings(), kTimeWasSubtracted) > 0)
      return ", since its waiting time may have been subtracted";
    return "";
  }

  // The entrants come fastest first.
  Finding decide(Question question, const Contest& contest, const Entrants& entrants,
                 const std::string& otherwise) const {
    const Model model = contest.ranking().front().entry->model;
    if (entrants.empty()) return {question, model, {}, 0, otherwise};
    const Contest::Entrant& first = *entrants.front();
    Finding finding{question, model, {first.spec()}, contest.mean_us(first.total_ns)};
    finding.reason = fmt::format(
        "{} takes {:.2f} µs a query{}.{} {}{}", name(first.spec()), finding.mean_us,
        first.update_ns > 0 ? fmt::format(", of which {:.2f} µs are updates", contest.mean_us(first.update_ns)) : "",
        describe_edits(first), describe_quality(first), describe_index(first));
    finding.worst_edit_us = first.worst_edit_ns / 1e3;
    const auto compare = [&](const Contest::Entrant& other, const Contest::Lead& lead) {
      finding.reason += fmt::format(" {} takes {:.2f} times as long{}{}.{}{}", name(other.spec()), lead.ratio,
                                    lead.over_maps ? fmt::format(" (95% interval over maps: {:.2f} to {:.2f})",
                                                                 lead.over_maps->low, lead.over_maps->high)
                                                   : "",
                                    describe_tie(lead), describe_edits(other), describe_index(other));
    };
    for (const Contest::Entrant* const other : std::span(entrants).subspan(1)) {
      const Contest::Lead lead = contest.lead(first, *other);
      if (!lead.is_tie) continue;
      finding.choice.push_back(other->spec());
      compare(*other, lead);
    }
    if (entrants.size() == 1) finding.reason += " No other algorithm here qualifies.";
    if (entrants.size() > 1 && finding.choice.size() == 1) compare(*entrants[1], contest.lead(first, *entrants[1]));
    return finding;
  }

  // Names the two faster entrants that come nearest to qualifying.
  Finding with_those_passed_over(Finding finding, const Contest& contest, Entrants entrants) const {
    const bool has_choice = !finding.choice.empty();
    if (has_choice)
      entrants.erase(std::ranges::find(entrants, finding.choice.front(), &Contest::Entrant::spec), entrants.end());
    std::ranges::stable_sort(entrants, {}, &Contest::Entrant::worst_excess);
    for (const Contest::Entrant* const other : std::span(entrants).first(std::min<std::size_t>(entrants.size(), 2))) {
      finding.reason +=
          fmt::format(" {} {} {:.2f} µs, but {}.", name(other->spec()), has_choice ? "is faster, at" : "takes",
                      contest.mean_us(other->total_ns),
                      std::isinf(other->worst_excess)
                          ? "the rows do not say how good its paths are"
                          : fmt::format("its paths are {:.2f}% above the optimum on average, and {:.2f}% at worst",
                                        other->excess.mean().value_or(0), other->worst_excess));
    }
    return finding;
  }

  // The fastest within 1%, or else the fastest.
  template <class Test>
  Finding decide_by_quality_first(Question question, const Contest& contest, Test qualifies,
                                  const std::string& otherwise) const {
    const Entrants all = those_that(contest, qualifies);
    const Entrants good =
        those_that(contest, [&](const auto& entrant) { return qualifies(entrant) && is_within_one_percent(entrant); });
    return with_those_passed_over(decide(question, contest, good.empty() ? all : good, otherwise), contest, all);
  }

  // The least mean excess among those that never take longer in a frame; of equals, the fastest.
  Finding decide_within_frame(const Contest& contest, double frame_us) const {
    const auto excess = [](const Contest::Entrant* entrant) { return entrant->compared_excess.mean().value_or(0); };
    const auto describe = [&](const Contest::Entrant* entrant) {
      return fmt::format("{} takes at most {:.2f} µs in a frame, and {}.", name(entrant->spec()),
                         entrant->frame_ns / 1e3,
                         std::isinf(excess(entrant))
                             ? "the rows do not say how good its paths are"
                             : fmt::format("its paths are {:.2f}% above the optimum on average", excess(entrant)));
    };
    const Contest::Entrant* best = nullptr;
    for (const Contest::Entrant* const entrant :
         those_that(contest, [&](const auto& each) { return each.frame_ns / 1e3 <= frame_us; })) {
      if (best == nullptr || excess(entrant) < excess(best) - kRoundingPercent) best = entrant;
    }
    const Entrants better = those_that(contest, [&](const Contest::Entrant& each) {
      return best == nullptr || excess(&each) < excess(best) - kRoundingPercent;
    });
    const auto nearest = std::ranges::min_element(better, {}, &Contest::Entrant::frame_ns);

    Finding finding{Question::within_frame, contest.ranking().front().entry->model};
    if (best == nullptr) {
      finding.reason = fmt::format("No algorithm here always keeps within {:g} µs. {}", frame_us, describe(*nearest));
    } else if (std::isinf(excess(best))) {
      finding.reason = describe(best) + " Run without --no-optimum to choose by the paths.";
    } else {
      finding.choice = {best->spec()};
      finding.mean_us = contest.mean_us(best->total_ns);
      finding.reason = fmt::format("{} No algorithm with better paths always keeps within {:g} µs.{}", describe(best),
                                   frame_us, better.empty() ? "" : " " + describe(*nearest));
    }
    return finding;
  }

  // What a game loses with Detour, and those that are clearly faster, with paths no longer on average.
  Finding weigh_against(const Contest::Entrant& detour, const Contest& contest) const {
    const auto excess = [](const Contest::Entrant& entrant) { return entrant.excess.mean().value_or(0); };
    const auto describe_paths = [&](const Contest::Entrant& entrant) {
      return entrant.worst_excess <= kRoundingPercent
                 ? std::string("all its paths are optimal")
                 : fmt::format("its paths are {:.2f}% above the optimum on average, and {:.2f}% at worst",
                               excess(entrant), entrant.worst_excess);
    };
    Finding finding{Question::against_detour, Model::plane};
    finding.reason = fmt::format("{} takes {:.2f} µs a query, and {}.", name(detour.spec()),
                                 contest.mean_us(detour.total_ns), describe_paths(detour));
    bool has_exact = false;
    for (const Contest::Entrant& other : contest.ranking()) {
      if (&other == &detour) break;
      // The fastest, and the fastest that is exact.
      const bool adds_something = finding.choice.empty() || (other.is_proven && !has_exact);
      if (!adds_something || std::isinf(other.worst_excess) || excess(other) > excess(detour) ||
          contest.lead(other, detour).is_tie)
        continue;
      if (finding.choice.empty()) finding.mean_us = contest.mean_us(other.total_ns);
      finding.choice.push_back(other.spec());
      has_exact = has_exact || other.is_proven;
      finding.reason += fmt::format(" {} takes {:.2f} of that time, and {}.", name(other.spec()),
                                    other.total_ns / detour.total_ns, describe_paths(other));
    }
    if (finding.choice.empty()) finding.reason += " No algorithm here is clearly faster with paths as short.";
    return finding;
  }

  void add_findings(Model model) {
    PlannerEntries entries = sound_;
    std::erase_if(entries, [&](const Summary::PlannerEntry* entry) { return entry->model != model; });
    if (entries.empty()) return;
    std::vector<Finding>& findings = conclusion_.findings;
    const Contest contest(summary_, entries, queries_);
    least_queries_ = std::min(least_queries_, contest.query_count());
    least_maps_ = std::min(least_maps_, contest.map_count());
    if (contest.ranking().empty()) {
      findings.push_back({Question::exact, model, {}, 0, "There is no query that all of these algorithms solved."});
      return;
    }

    const auto anyone = [](const Contest::Entrant&) { return true; };
    findings.push_back(decide(Question::exact, contest, those_that(contest, std::mem_fn(&Contest::Entrant::is_proven)),
                              "No algorithm proved all its paths optimal."));
    findings.push_back(
        with_those_passed_over(decide(Question::within_one_percent, contest, those_that(contest, is_within_one_percent),
                                      "No algorithm is known to keep every path within 1%."),
                               contest, those_that(contest, anyone)));
    const bool is_known =
        std::ranges::all_of(contest.ranking(), [](const auto& entrant) { return entrant.has_index.has_value(); });
    findings.push_back(decide_by_quality_first(
        Question::no_index, contest, [](const Contest::Entrant& entrant) { return entrant.has_index == false; },
        is_known ? "Each algorithm here builds an index." : "The record of the indexes is missing."));
    // With --edit-every, each of the findings is under edits.
    if (const Contest under_edits(summary_, entries, edited_);
        !under_edits.ranking().empty() && conclusion_.edit_every == 0)
      findings.push_back(decide_by_quality_first(Question::under_edits, under_edits, anyone, ""));
    if (const auto frame_us = summary_.frame_us()) findings.push_back(decide_within_frame(contest, *frame_us));
    const auto detour = std::ranges::find_if(contest.ranking(), [](const Contest::Entrant& entrant) {
      return entrant.spec() == "detour" || (entrant.edits > 0 && entrant.spec().starts_with("detour:tiles="));
    });
    if (detour != contest.ranking().end() && !std::isinf(detour->worst_excess))
      findings.push_back(weigh_against(*detour, contest));
  }

  template <class Test>
  bool any_run(const std::string& path, Test test) const {
    return std::ranges::any_of(summary_.metas(), [&](const Json& meta) { return test(find_in(meta, path)); });
  }

  bool runs_differ_in(const std::string& path) const {
    return any_run(path, [&](const Json& value) { return value != find_in(summary_.metas().front(), path); });
  }

  void add_doubts() {
    constexpr std::size_t kMinQueries = 100;
    constexpr std::size_t kMinMaps = 5;
    const auto doubt_if = [&](bool holds, const std::string& doubt) {
      if (holds) conclusion_.doubts.push_back(doubt);
    };
    doubt_if(!summary_.caveats().empty(), "These rows are not known to be all of a run.");
    doubt_if(least_queries_ < kMinQueries || least_maps_ < kMinMaps,
             fmt::format("The comparison rests on {} on {}. To generalise, use at least {} queries on {} maps.",
                         counted(least_queries_, "query", "queries"), counted(least_maps_, "map", "maps"), kMinQueries,
                         kMinMaps));
    doubt_if(sound_.size() == 1, "There is only one algorithm to choose from.");
    doubt_if(
        edited_.empty(),
        "No map changes, so these rows do not say what is best under edits; run a map with --edit-every for that.");
    doubt_if(!edited_.empty() && conclusion_.edit_every == 0 &&
                 any_run("/options/every", [](const Json& every) { return every.is_number() && every > 1; }),
             "The run skipped queries but no edits, so updates weigh more here than in the whole scenario.");
    const auto lacks_optimum = [](const Summary::Sample& sample) {
      return sample.status == Status::ok && std::isnan(sample.excess);
    };
    doubt_if(std::ranges::any_of(sound_, [&](const auto* entry) { return count(*entry, lacks_optimum) > 0; }),
             "Some optima are missing, so only proven paths are known to be within 1% there.");
    for (const Summary::PlannerEntry* const entry : sound_)
      doubt_if(entry->clock == "own", name(entry->algorithm) + " was timed by its own clock.");
    doubt_if(any_run("/passes", [](const Json& passes) { return passes == 1; }),
             "Each query was timed once. Use --repeat before you rely on a small lead or on a maximum.");
    doubt_if(any_run("/timing_warnings", [](const Json& warnings) { return !warnings.empty(); }),
             "The run has timing warnings.");
    std::ranges::copy(summary_.remarks(), std::back_inserter(conclusion_.doubts));
    doubt_if(runs_differ_in("/program_sha256") || runs_differ_in("/commit"),
             "The rows come from different builds of navbench.");
    doubt_if(runs_differ_in("/cpu"), "The rows come from different processors.");
  }

  const Summary& summary_;
  const DisplayNames& names_;
  Summary::Queries queries_;
  Summary::Queries edited_;  // those on changing maps
  PlannerEntries sound_;
  std::size_t least_queries_ = SIZE_MAX;  // of any model's contest
  std::size_t least_maps_ = SIZE_MAX;
  Conclusion conclusion_;
};

}  // namespace

std::vector<Conclusion> advise(const Summary& summary, const DisplayNames& names) {
  std::set<double> radii;
  for (const Summary::PlannerEntry& entry : summary.entries()) radii.insert(entry.radius);
  std::vector<Conclusion> advice;
  for (std::size_t problem = 0; problem < summary.problem_count(); ++problem) {
    for (const double radius : radii) advice.push_back(Adviser(summary, names, problem, radius).conclude());
  }
  std::erase_if(
      advice, [](const Conclusion& conclusion) { return conclusion.findings.empty() && conclusion.left_out.empty(); });
  return advice;
}

}  // namespace navbench
