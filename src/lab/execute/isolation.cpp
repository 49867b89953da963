#include "lab/execute/isolation.hpp"

#include <algorithm>

#include "lab/execute/map_planners.hpp"

namespace navbench {

Isolator::Isolator(const TimingOptions& options, RunContext context, MakeMeasurePart make)
    : options_(options), context_(std::move(context)), make_(std::move(make)) {
  const bool has_plugin =
      std::ranges::any_of(options.specs, [](const Spec& spec) { return spec.algorithm().origin == Origin::plugin; });
  const bool isolates = options.isolation == Isolation::all || (options.isolation == Isolation::plugins && has_plugin);
  Group isolated;
  Group rest{.is_isolated = false};
  for (std::size_t entry = 0; entry < options.entry_count(); ++entry) {
    const Origin origin = options.spec_of(entry).algorithm().origin;
    (isolates && (origin == Origin::built_in || origin == Origin::plugin) ? isolated : rest).entries.push_back(entry);
  }
  if (!rest.entries.empty() || isolated.entries.empty()) groups_.push_back(std::move(rest));
  if (!isolated.entries.empty()) groups_.push_back(std::move(isolated));
}

RunContext Isolator::context_for(const Group& group) {
  RunContext context = context_;
  context.progress = [this](std::size_t answers) {
    answers = std::min(answers, answers_left_);
    answers_left_ -= answers;
    context_.progress(answers);
  };
  context.attempt.failures = group.failures;
  context.attempt.is_left_out.assign(options_.entry_count(), true);
  for (const std::size_t entry : group.entries) context.attempt.is_left_out[entry] = false;
  return context;
}

Batch Isolator::measure_part(Batch::Key key, std::size_t query_count) {
  answers_left_ = query_count * options_.answers_per_query();
  std::optional<Batch> whole;
  for (Group& group : groups_) {
    std::optional<Batch> batch;
    while (!batch) batch = attempt(group, key);
    if (!whole) {
      whole = std::move(batch);
      continue;
    }
    for (std::size_t first = 0; first < whole->rows.size(); first += options_.entry_count()) {
      for (const std::size_t entry : group.entries)
        whole->rows[first + entry] = std::move(batch->rows.at(first + entry));
    }
    for (const Json& index : batch->indexes) whole->indexes.push_back(index);
    whole->notes.add(batch->notes);
  }
  return std::move(whole).value();
}

std::optional<Batch> Isolator::attempt(Group& group, Batch::Key key) {
  if (!group.is_isolated) {
    if (!group.in_process) group.in_process = make_(context_for(group));
    return group.in_process(key);
  }
  if (!group.worker) group.worker = std::make_unique<Worker>(options_, context_for(group), make_);
  auto outcome = group.worker->measure(key);
  if (Batch* const batch = std::get_if<Batch>(&outcome)) return std::move(*batch);
  group.worker.reset();
  if (group.entries.size() == 1) {
    blame(group, std::get<Worker::Death>(outcome));
  } else {
    split(group, std::get<Worker::Death>(outcome));
  }
  return std::nullopt;
}

// A plug-in may have damaged memory that another algorithm then died of, so a built-in one is not blamed beside it.
void Isolator::split(Group& group, const Worker::Death& death) {
  const Call& call = death.failure.call;
  const bool has_plugin = std::ranges::any_of(group.entries, [&](std::size_t entry) { return is_plugin(entry); });
  const bool is_in_call = call.stage != Stage::none && std::ranges::count(group.entries, call.entry) > 0;
  std::list<Group> parts;
  std::erase_if(group.entries, [&](std::size_t entry) {
    const bool is_suspect = has_plugin ? is_plugin(entry) : !is_in_call || entry == call.entry;
    if (!is_suspect) return false;
    parts.push_back({{entry}});
    if (is_in_call && entry == call.entry && call.stage != Stage::optimum) blame(parts.back(), death);
    return true;
  });
  if (group.entries.empty()) {
    group = std::move(parts.front());
    parts.pop_front();
  }
  groups_.splice(groups_.end(), parts);
}

void Isolator::blame(Group& solo, Worker::Death death) {
  // Each failure costs another pass over the part, and a hang costs the wait as well.
  constexpr std::ptrdiff_t kMaxCrashes = 10;
  constexpr std::ptrdiff_t kMaxHangs = 3;
  Failure& failure = death.failure;
  Row& row = death.place;
  failure.call.entry = solo.entries.front();
  row.algorithm = options_.spec_of(failure.call.entry).text();
  row.radius = options_.radius_of(failure.call.entry);
  if (std::ranges::any_of(solo.failures, [](const Failure& earlier) { return earlier.call.stage == Stage::none; }))
    throw std::runtime_error("navbench itself " + failure.note + "; give --isolate none to see it in a debugger");
  if (failure.call.stage == Stage::none) failure.note += " between queries, so it may have damaged memory";
  solo.failures.push_back(failure);
  solo.failures.back().is_last = std::ssize(solo.failures) >= kMaxCrashes ||
                                 std::ranges::count(solo.failures, Status::limit, &Failure::status) >= kMaxHangs;
  context_.notify(describe_failure(failure, row));
}

std::vector<Row> measure_isolated(engine::Map& map, std::span<const Row> queries, const TimingOptions& options,
                                  const RunContext& context) {
  const auto make = [&](const RunContext& own) -> MeasurePart {
    return [&, own](Batch::Key key) { return Batch{key, measure(map, queries, options, own)}; };
  };
  return Isolator(options, context, make).measure_part({}, queries.size()).rows;
}

}  // namespace navbench
