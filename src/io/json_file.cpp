#include "io/json_file.hpp"

#include <fmt/format.h>

namespace navbench {
namespace {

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

}  // namespace

nlohmann::ordered_json parse_json(const TextFile& file, const JsonWatcher& watch) {
  using Json = nlohmann::ordered_json;
  constexpr int kDeepest = 64;
  std::size_t line = 1;
  const char* const text = file.text().data();
  try {
    return Json::parse(CountingIterator{text, &line}, CountingIterator{text + file.text().size(), &line},
                       [&](int depth, Json::parse_event_t event, Json& parsed) {
                         if (depth > kDeepest)
                           throw InputError(fmt::format("JSON may be nested {} deep at most", kDeepest));
                         return watch(depth, event, parsed, line);
                       });
  } catch (const Json::exception& error) {
    throw InputError(file.name(), line, fmt::format("this is not whole JSON ({})", error.what()));
  } catch (const InputError& error) {
    throw InputError(file.name(), line, error.what());
  }
}

}  // namespace navbench
