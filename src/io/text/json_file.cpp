#include "io/text/json_file.hpp"

#include <fmt/format.h>

namespace navbench {

bool opens_json(std::string_view line) { return line.starts_with('{') || line.starts_with('['); }

std::string describe_json_error(const std::exception& error) {
  constexpr std::size_t kLongest = 160;
  std::string_view cause = error.what();
  if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
  return fmt::format("this is not whole JSON ({}); correct it, or save it again",
                     cause.substr(0, std::min(cause.find("; last read"), kLongest)));
}

nlohmann::ordered_json parse_json(const TextFile& file, const JsonWatcher& watch) {
  return parse_json(file, file.rest(), file.line_number() + 1, watch);
}

nlohmann::ordered_json parse_json(const TextFile& file) {
  const std::string_view text = file.rest();
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_quoted = !is_quoted;
    if (is_quoted && text[i] == '\\') ++i;
    if (is_quoted) continue;
    if (text[i] == ']' || text[i] == '}') --depth;
    if ((text[i] == '[' || text[i] == '{') && ++depth > kDeepestJson)
      file.fail(fmt::format("JSON may be nested {} deep at most", kDeepestJson));
  }
  std::size_t line = file.line_number() + 1;
  try {
    return nlohmann::ordered_json::parse(CountingIterator{text.data(), &line},
                                         CountingIterator{text.data() + text.size(), &line});
  } catch (const nlohmann::ordered_json::exception& error) {
    throw InputError(file.name(), line, describe_json_error(error));
  }
}

nlohmann::ordered_json parse_json(const TextFile& file, std::string_view text, std::size_t line,
                                  const JsonWatcher& watch) {
  using Json = nlohmann::ordered_json;
  try {
    return Json::parse(CountingIterator{text.data(), &line}, CountingIterator{text.data() + text.size(), &line},
                       [&](int depth, Json::parse_event_t event, Json& parsed) {
                         if (depth > kDeepestJson)
                           throw InputError(fmt::format("JSON may be nested {} deep at most", kDeepestJson));
                         return watch(depth, event, parsed, line);
                       });
  } catch (const Json::exception& error) {
    throw InputError(file.name(), line, describe_json_error(error));
  } catch (const InputError& error) {
    throw InputError(file.name(), line, error.what());
  }
}

}  // namespace navbench
