#include "io/text/output_guard.hpp"

#include <utility>

#include "core/base/error.hpp"

namespace navbench {
namespace {

thread_local OutputGuard* innermost_guard = nullptr;

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code absent;
  return std::filesystem::equivalent(one, other, absent);
}

}  // namespace

OutputGuard::OutputGuard() : outer_(std::exchange(innermost_guard, this)) {}

OutputGuard::~OutputGuard() {
  innermost_guard = outer_;
  if (outer_ == nullptr) return;
  outer_->inputs_.merge(inputs_);
  outer_->outputs_.merge(outputs_);
}

std::set<std::filesystem::path> OutputGuard::inputs() {
  std::set<std::filesystem::path> all;
  for (const OutputGuard* guard = innermost_guard; guard != nullptr; guard = guard->outer_)
    all.insert(guard->inputs_.begin(), guard->inputs_.end());
  return all;
}

void OutputGuard::protect(const std::filesystem::path& input) {
  if (innermost_guard != nullptr) innermost_guard->inputs_.insert(std::filesystem::absolute(input));
}

void OutputGuard::note_output(const std::filesystem::path& file) {
  if (innermost_guard != nullptr) innermost_guard->outputs_.insert(std::filesystem::absolute(file));
}

void OutputGuard::release(const std::filesystem::path& input) {
  for (OutputGuard* guard = innermost_guard; guard != nullptr; guard = guard->outer_)
    std::erase_if(guard->inputs_, [&](const auto& known) { return is_same_file(known, input); });
}

void OutputGuard::check(const std::filesystem::path& output) {
  // The folders of an output are made as it is written, so new/../x will be x.
  std::error_code unresolved;
  const std::filesystem::path file =
      std::filesystem::weakly_canonical(std::filesystem::absolute(output, unresolved), unresolved);
  if (!std::filesystem::is_regular_file(file, unresolved)) return;
  for (const OutputGuard* guard = innermost_guard; guard != nullptr; guard = guard->outer_) {
    for (const auto& input : guard->inputs_) {
      if (is_same_file(input, file)) throw InputError(output, "this is one of the inputs; write to another name");
    }
    for (const auto& earlier : guard->outputs_) {
      if (is_same_file(earlier, file)) throw InputError(output, "two outputs have this name; give each its own");
    }
  }
}

}  // namespace navbench
