#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/clock.hpp"

namespace navbench {

// One timing of one query, as it was observed.
struct Sample {
  Nanoseconds time = 0;
  std::optional<Nanoseconds> cpu = {};
  std::optional<Nanoseconds> first_time = {};
  bool lost_core = false;
};

// Of those that have a value.
std::optional<Nanoseconds> median(std::vector<std::optional<Nanoseconds>> times);

template <class Member>
std::optional<Nanoseconds> median_of(std::span<const Sample> samples, Member member) {
  std::vector<std::optional<Nanoseconds>> times;
  times.reserve(samples.size());
  for (const Sample& sample : samples) times.emplace_back(sample.*member);
  return median(std::move(times));
}

// Whether an algorithm is far faster on queries that it has seen than warm caches would explain. Each element has one
// query's samples by pass, and they come in the order of the first pass.
bool remembers_answers(std::span<const std::span<const Sample>> queries);

}  // namespace navbench
