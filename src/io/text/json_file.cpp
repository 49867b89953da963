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
  using Json = nlohmann::ordered_json;

  std::size_t line = file.line_number() + 1;
  const char* const text = file.rest().data();
  try {
    return Json::parse(CountingIterator{text, &line}, CountingIterator{text + file.rest().size(), &line},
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
