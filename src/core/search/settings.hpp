#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace navbench {

// One declaration feeds the parser, its errors and the help.
struct Parameter {
  enum class Kind { real, integer, choice, program, library, text };

  std::string_view name;
  std::string_view default_value;  // empty where the user must give one
  std::string_view help;
  Kind kind = Kind::real;
  double least = 0;
  double most = 0;  // where this is infinite, "inf" is a value
  std::vector<std::string_view> choices = {};
  bool may_be_empty = false;

  static Parameter flag(std::string_view name, std::string_view default_value, std::string_view help) {
    return {name, default_value, help, Kind::choice, 0, 0, {"true", "false"}};
  }

  // One of the names of an enum, and by default the first.
  template <class Enum>
  static Parameter choice(std::string_view name, std::string_view help) {
    const auto names = names_of(Enum{});
    return {name, names.front(), help, Kind::choice, 0, 0, {names.begin(), names.end()}};
  }
  bool accepts(std::string_view text) const;
  std::string describe_values() const;
};

// Those `key=value` whose key is one of the parameters.
std::vector<std::string_view> only_declared(std::vector<std::string_view> assignments,
                                            const std::vector<Parameter>& parameters);

// The checked value of every parameter of one algorithm.
class Settings {
 public:
  // Each assignment is `key=value`. Throws InputError.
  Settings(const std::vector<Parameter>& parameters, const std::vector<std::string_view>& assignments);

  const std::string& text(std::string_view name) const;
  double real(std::string_view name) const;
  bool flag(std::string_view name) const { return text(name) == "true"; }

  // "inf" becomes a count that is never reached.
  std::size_t count(std::string_view name) const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace navbench
