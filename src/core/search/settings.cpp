#include "core/search/settings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace navbench {
namespace {

std::optional<double> parse_real_or_infinity(std::string_view text) {
  return text == "inf" ? std::numeric_limits<double>::infinity() : parse_real(text);
}

bool is_file(const std::filesystem::path& file) {
  std::error_code unreachable;
  return std::filesystem::is_regular_file(file, unreachable);
}

bool is_program(const std::filesystem::path& file) { return is_file(file) && access(file.c_str(), X_OK) == 0; }

}  // namespace

bool Parameter::accepts(std::string_view text) const {
  if (kind == Kind::text) return true;
  if (kind == Kind::program) return is_program(text);
  if (kind == Kind::library) return is_file(text);
  if (kind == Kind::choice) return std::ranges::count(choices, text) > 0;
  const auto value = parse_real_or_infinity(text);
  return value && *value >= least && *value <= most && (kind == Kind::real || *value == std::floor(*value));
}

std::vector<std::string_view> only_declared(std::vector<std::string_view> assignments,
                                            const std::vector<Parameter>& parameters) {
  std::erase_if(assignments, [&](std::string_view assignment) {
    return std::ranges::count(parameters, assignment.substr(0, assignment.find('=')), &Parameter::name) == 0;
  });
  return assignments;
}

std::string Parameter::describe_values() const {
  if (kind == Kind::program) return "the path of an executable file";
  if (kind == Kind::library) return "the path of a shared library";
  if (kind == Kind::text) return "any text";
  if (kind == Kind::choice) return fmt::format("{}", fmt::join(choices, "|"));
  return fmt::format("{} from {} to {}", kind == Kind::integer ? "an integer" : "a number", least, most);
}

Settings::Settings(const std::vector<Parameter>& parameters, const std::vector<std::string_view>& assignments) {
  for (const std::string_view assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) throw InputError(quote(assignment) + " has no value; write key=value");
    const std::string_view name = assignment.substr(0, equals);
    const std::string_view value = assignment.substr(equals + 1);
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    if (parameter == parameters.end()) {
      std::vector<std::string_view> names(parameters.size());
      std::ranges::transform(parameters, names.begin(), &Parameter::name);
      throw InputError(fmt::format("unknown parameter {}; {}", quote(name), offer_choices(name, names)));
    }
    if (!parameter->accepts(value)) {
      throw InputError(fmt::format("{} must be {}, not {}", name, parameter->describe_values(), quote(value)));
    }
    if (!values_.emplace(name, value).second) throw InputError(fmt::format("{} is given twice; keep one", name));
  }
  for (const Parameter& parameter : parameters) {
    if (values_.emplace(parameter.name, parameter.default_value).first->second.empty() && !parameter.may_be_empty) {
      throw InputError(fmt::format("add :{}=... ({})", parameter.name, parameter.help));
    }
  }
}

const std::string& Settings::text(std::string_view name) const { return values_.at(std::string(name)); }

double Settings::real(std::string_view name) const { return parse_real_or_infinity(text(name)).value(); }

std::size_t Settings::count(std::string_view name) const {
  constexpr double kNeverReached = 0x1p40;
  return static_cast<std::size_t>(std::min(real(name), kNeverReached));
}

}  // namespace navbench
