#pragma once

#include <functional>

#include <nlohmann/json.hpp>

#include "io/text_file.hpp"

namespace navbench {

// Sees each parser event with its depth and line, and returns false to drop the value. It may throw an InputError
// without a place.
using JsonWatcher =
    std::function<bool(int depth, nlohmann::ordered_json::parse_event_t, nlohmann::ordered_json&, std::size_t line)>;

// Errors name their line.
nlohmann::ordered_json parse_json(const TextFile& file, const JsonWatcher& watch);

}  // namespace navbench
