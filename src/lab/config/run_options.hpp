#pragma once

#include <functional>
#include <span>

#include "lab/config/run_config.hpp"

namespace navbench {

// One table of these feeds the flags, the keys of a suite and the record of a run.
struct RunOption {
  // An off switch is a flag, such as --no-optimum, that sets its key to false.
  enum class Form : std::uint8_t { value, list, on_switch, off_switch };
  // How a suite gives it: not at all, as it is, as paths from the suite's folder, as specs that may be sweeps, or
  // as a list, object or file of costs.
  enum class InSuite : std::uint8_t { never, values, paths, specs, costs };
  // Under `options` is all that decides a run's rows, apart from its inputs.
  enum class InRecord : std::uint8_t { never, options, meta };
  using Texts = std::span<const std::string>;

  std::string_view key;
  std::string_view flags;  // the long one last
  std::string value_name;
  std::string_view help;
  // Throws InputError, without a place. A switch gets "true" or "false".
  std::function<void(RunConfig&, Texts)> parse;
  std::function<Json(const RunConfig&)> value;
  Form form = Form::value;
  InSuite in_suite = InSuite::values;
  InRecord in_record = InRecord::options;

  std::string_view long_flag() const { return flags.substr(flags.rfind("--")); }
  // Throws InputError, without a place.
  void set(RunConfig& config, Texts texts) const;
};

// An option's value as the user would type it; empty for what is unset.
std::string as_typed(const Json& value);

std::span<const RunOption> run_options();
const RunOption& run_option(std::string_view key);

// The values of the options that belong in that part of the record.
Json describe_options(const RunConfig& config, RunOption::InRecord part);

}  // namespace navbench
