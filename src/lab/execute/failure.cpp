#include "lab/execute/failure.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/error.hpp"

namespace navbench {

Failure make_failure(const Call& call, Status status, const std::string& cause) {
  const char* const doing = call.stage == Stage::build    ? " while building its index"
                            : call.stage == Stage::update ? " while updating its index"
                                                          : "";
  return {call, status, cause + doing};
}

Failure failure_from_exception(const Call& call) {
  constexpr std::size_t kMaxShown = 2000;
  try {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const InputError&) {
    throw;
  } catch (const Unsupported& reason) {
    if (call.stage != Stage::query) throw;
    return {call, Status::unsupported, reason.what()};
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const WrongAnswer& fault) {
    return make_failure(call, Status::wrong, fault.what());
  } catch (const std::exception& error) {
    Failure failure = make_failure(call, Status::wrong, "threw an exception");
    failure.note += fmt::format(": {}", std::string_view(error.what()).substr(0, kMaxShown));
    return failure;
  } catch (...) {
    return make_failure(call, Status::wrong, "threw something that is no std::exception");
  }
}

std::string describe_failure(const Failure& failure, const Row& row) {
  return fmt::format("{}{}{}, on the map {}, at query {}{}{}: {}",
                     failure.call.stage == Stage::optimum ? "the exact algorithm that grades " : "", row.algorithm,
                     row.radius > 0 ? fmt::format(" at radius {}", row.radius) : "", row.map, failure.call.query,
                     row.scenario.empty() ? "" : " of ", row.scenario, failure.note);
}

void Activity::begin(const Call& call, const Row& row) {
  const auto keep = [](const std::string& text, Name& name) { name[text.copy(name.data(), name.size() - 1)] = 0; };
  keep(row.scenario, scenario_);
  keep(row.map, map_);
  entry_.store(call.entry, std::memory_order_relaxed);
  query_.store(call.query, std::memory_order_relaxed);
  set_stage(call.stage);
}

void Activity::set_stage(Stage stage) {
  stage_.store(stage, std::memory_order_release);
  serial_.store(serial_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

// A failure in no call stands for all of a planner entry's, and so keeps it from being built.
const Failure* Attempt::find(const Call& call) const {
  const auto found = std::ranges::find_if(failures, [&](const Failure& failure) {
    const Call& failed = failure.call;
    if (call.stage == Stage::optimum)
      return failed.stage == Stage::optimum && (failed.query == call.query || failure.is_last);
    return failed == call || (failed.stage == Stage::none && failed.entry == call.entry);
  });
  return found == failures.end() ? nullptr : &*found;
}

}  // namespace navbench
