#include "io/suite_file.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/text.hpp"
#include "io/json_file.hpp"
#include "io/locate_files.hpp"

namespace navbench {
namespace {

using SuiteJson = nlohmann::ordered_json;

enum class KeyKind : std::uint8_t { remark, values, paths, globs, specs, negated };

struct SuiteKey {
  std::string_view name;
  std::string_view option;
  KeyKind kind = KeyKind::values;
};

constexpr std::array<SuiteKey, 23> kSuiteKeys{{
    {"description", "", KeyKind::remark},
    {"scenarios", "input", KeyKind::globs},
    {"algorithms", "--algo", KeyKind::specs},
    {"radii", "--radius"},
    {"terrain", "--terrain"},
    {"endpoints", "--endpoints"},
    {"cell_size", "--cell-size"},
    {"map", "--map", KeyKind::paths},
    {"map_dir", "--map-dir", KeyKind::paths},
    {"every", "--every"},
    {"buckets", "--buckets"},
    {"warmup", "--warmup"},
    {"repeat", "--repeat"},
    {"seed", "--seed"},
    {"timeout", "--timeout"},
    {"jobs", "--jobs"},
    {"pin", "--pin"},
    {"paths", "--paths"},
    {"optimum", "--no-optimum", KeyKind::negated},
    {"strict", "--strict"},
    {"update", "--update"},
    {"out", "--out", KeyKind::paths},
    {"samples", "--samples", KeyKind::paths},
}};

const SuiteKey& find_key(const std::string& typed) {
  std::string name = lower_case(typed);
  std::ranges::replace(name, '-', '_');
  std::vector<std::string_view> names;
  for (const SuiteKey& key : kSuiteKeys) {
    if (key.name == name) return key;
    names.push_back(key.name);
  }

  // The name of the flag is the likeliest slip.
  const std::string flag = "--" + lower_case(typed);
  const auto* const meant = std::ranges::find(kSuiteKeys, flag, &SuiteKey::option);
  throw InputError(fmt::format("unknown key {}; {}", quote(typed),
                               offer_choices(meant == kSuiteKeys.end() ? name : meant->name, names)));
}

// A single value counts as a list of one.
SuiteJson as_list(const SuiteJson& value) {
  if (value.is_array() && value.empty()) throw InputError("this list is empty; fill it, or remove its key");
  return value.is_array() ? value : SuiteJson::array({value});
}

std::string as_text(const SuiteJson& value) {
  if (value.is_null() || value.is_structured())
    throw InputError("expected a text, a number, true or false, found " + quote(value.dump()));
  if (value.is_number_float()) return fmt::to_string(value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::filesystem::path as_path(const SuiteJson& value) {
  std::string path = as_text(value);
  std::ranges::replace(path, '\\', '/');
  return path;
}

// {"name": "astar", "w": [1, 2]} gives every combination, with the last parameter changing fastest.
std::vector<std::string> expand_sweep(const SuiteJson& sweep) {
  constexpr std::size_t kMostSpecs = 10'000;
  if (!sweep.is_object()) return {as_text(sweep)};
  if (!sweep.contains("name")) throw InputError(R"(an algorithm needs a "name", as in {"name": "pra", "k": [4, 16]})");
  std::vector<std::string> specs;
  for (const SuiteJson& name : as_list(sweep["name"])) specs.push_back(as_text(name));
  for (const auto& [parameter, values] : sweep.items()) {
    if (parameter == "name") continue;
    const SuiteJson list = as_list(values);
    if (specs.size() * list.size() > kMostSpecs)
      throw InputError(fmt::format("a sweep may have {} combinations at most", kMostSpecs));
    std::vector<std::string> longer;
    for (const std::string& spec : specs) {
      for (const SuiteJson& value : list) longer.push_back(fmt::format("{}:{}={}", spec, parameter, as_text(value)));
    }
    specs = std::move(longer);
  }
  return specs;
}

// An outside program's path is relative to the suite, like any other.
std::string with_program_from(const std::filesystem::path& folder, std::string spec) {
  constexpr std::string_view kKey = ":run=";
  const std::size_t at = spec.find(kKey);
  if (at != std::string::npos && spec[at + kKey.size()] != '/') spec.insert(at + kKey.size(), (folder / "").string());
  return spec;
}

std::vector<std::string> expand_value(const SuiteKey& key, const SuiteJson& value,
                                      const std::filesystem::path& folder) {
  std::vector<std::string> texts;
  for (const SuiteJson& item : as_list(value)) {
    if (key.kind == KeyKind::specs) {
      for (const std::string& spec : expand_sweep(item)) texts.push_back(with_program_from(folder, spec));
    } else if (key.kind == KeyKind::globs) {
      const auto matches = expand_glob(folder.empty() ? "." : folder, as_path(item));
      if (matches.empty())
        throw InputError(fmt::format("nothing matches '{}'; paths start at the suite's folder", as_text(item)));
      for (const auto& match : matches) texts.push_back(match.lexically_normal().string());
    } else if (key.kind == KeyKind::paths) {
      texts.push_back(item == "-" ? "-" : (folder / as_path(item)).string());
    } else if (key.kind == KeyKind::negated) {
      if (!item.is_boolean()) throw InputError(fmt::format("{} takes true or false", key.name));
      texts.emplace_back(item.get<bool>() ? "false" : "true");
    } else {
      texts.push_back(as_text(item));
    }
  }
  return texts;
}

}  // namespace

std::vector<SuiteOption> read_suite(TextFile file) {
  constexpr std::size_t kLargestSuite = 1'000'000;
  if (file.text().size() > kLargestSuite) file.fail("a suite may have 1 MB at most; is this the right file?");
  file.skip_title(opens_json);
  std::map<std::string_view, std::size_t> lines;
  const SuiteJson suite = parse_json(file, [&](int depth, SuiteJson::parse_event_t event, SuiteJson& parsed,
                                               std::size_t line) {
    if (depth == 1 && event == SuiteJson::parse_event_t::key && !lines.emplace(find_key(parsed).name, line).second) {
      throw InputError(fmt::format("{} is given twice; keep one", quote(parsed.get<std::string>())));
    }
    return true;
  });
  if (!suite.is_object())
    file.fail(R"(a suite is a JSON object, such as {"scenarios": ["*.scen"], "algorithms": ["astar"]})");

  std::vector<SuiteOption> options;
  for (const auto& [name, value] : suite.items()) {
    const SuiteKey& key = find_key(name);
    try {
      if (key.kind == KeyKind::remark) continue;
      options.push_back(
          {std::string(key.option), expand_value(key, value, file.name().parent_path()), lines[key.name]});
    } catch (const InputError& error) {
      throw InputError(file.name(), lines[key.name], error.what());
    }
  }
  return options;
}

}  // namespace navbench
