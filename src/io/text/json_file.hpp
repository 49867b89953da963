#pragma once

#include <functional>

#include <nlohmann/json.hpp>

#include "io/text/text_file.hpp"

namespace navbench {

// Counts the lines that the parser has taken.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  std::size_t* line;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    if (*at++ == '\n') ++*line;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

// Sees each parser event with its depth and line, and returns false to drop the value. It may throw an InputError
// without a place.
using JsonWatcher =
    std::function<bool(int depth, nlohmann::ordered_json::parse_event_t, nlohmann::ordered_json&, std::size_t line)>;

bool opens_json(std::string_view line);
std::string describe_json_error(const std::exception& error);

// Of what has not been skipped. Errors name their line.
nlohmann::ordered_json parse_json(const TextFile& file, const JsonWatcher& watch);
// Of a part of the file that starts on this line.
nlohmann::ordered_json parse_json(const TextFile& file, std::string_view text, std::size_t line,
                                  const JsonWatcher& watch);
// Without a watcher, whose cost grows with the square of the objects that it keeps in one list.
nlohmann::ordered_json parse_json(const TextFile& file);

}  // namespace navbench
