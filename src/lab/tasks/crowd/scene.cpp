#include "lab/tasks/crowd/scene.hpp"

#include <set>

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/option_values.hpp"
#include "core/base/text.hpp"
#include "io/text/json_file.hpp"

namespace navbench {
namespace {

using SceneJson = nlohmann::ordered_json;

constexpr std::size_t kMaxSceneBytes = 1'000'000;
constexpr std::size_t kMaxGroups = 256;
constexpr std::size_t kMaxChanges = 1000;

// While the file is parsed, each object is given its line under this key.
const std::string kLineKey = "\n";

std::string text_of(const SceneJson& value) {
  if (value.is_number_float()) return fmt::to_string(value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

// As a list, or as a text with commas.
std::vector<double> numbers_of(const std::string& key, const SceneJson& value, std::string_view example) {
  std::vector<std::string> texts;
  if (value.is_array()) std::ranges::transform(value, std::back_inserter(texts), text_of);
  if (value.is_string()) {
    for (const std::string_view piece : split(value.get_ref<const std::string&>(), ',')) texts.emplace_back(piece);
  }
  std::vector<double> numbers;
  for (const std::string& text : texts) {
    if (const auto number = parse_real(trimmed(text))) numbers.push_back(*number);
  }
  if (numbers.size() != texts.size() || numbers.size() != split(example, ',').size())
    throw InputError(fmt::format("{} takes {}, not {}", key, example, quote(text_of(value))));
  return numbers;
}

Point point_of(const std::string& key, const SceneJson& value) {
  const std::vector<double> numbers = numbers_of(key, value, "[x, y]");
  return {numbers[0], numbers[1]};
}

// With its keys in lower case.
SceneJson checked_object(const SceneJson& object, const std::vector<std::string_view>& keys) {
  if (!object.is_object())
    throw InputError(fmt::format("expected an object with the key {}, found {}", keys.front(), quote(object.dump())));
  SceneJson checked = SceneJson::object();
  for (const auto& [typed, value] : object.items()) {
    const std::string key = lower_case(typed);
    if (key == kLineKey || key == "description") continue;
    if (std::ranges::count(keys, key) == 0)
      throw InputError(fmt::format("unknown key {}; {}", quote(typed), offer_choices(key, keys)));
    if (!value.is_null()) checked[key] = value;
  }
  return checked;
}

GroupOrders read_group(const SceneJson& object, GroupOrders group) {
  const SceneJson given = checked_object(object, {"from", "to", "agents", "radius", "speed", "name"});
  if (!given.contains("from")) throw InputError(R"(a group needs "from": [x, y])");
  group.start = point_of("from", given["from"]);
  group.goal = given.contains("to") ? std::optional(point_of("to", given["to"])) : std::nullopt;
  if (given.contains("agents"))
    group.agents = integer_between("agents", text_of(given["agents"]), 1, GroupOrders::kMaxAgents);
  if (given.contains("radius")) group.radius = real_between("radius", text_of(given["radius"]), 1e-9, 1e6);
  if (given.contains("speed")) group.speed = real_between("speed", text_of(given["speed"]), 1e-9, 1e9);
  if (given.contains("name")) group.name = std::string(trimmed(text_of(given["name"])));
  return group;
}

MapChange read_change(const SceneJson& object) {
  const SceneJson given = checked_object(object, {"time", "block", "free"});
  if (!given.contains("time") || given.size() != 2)
    throw InputError(R"(a change needs "time", and either "block" or "free")");
  const std::string key = given.contains("block") ? "block" : "free";
  std::array<int, 4> box{};
  const std::vector<double> numbers = numbers_of(key, given[key], "[x, y, width, height]");
  for (std::size_t i = 0; i < box.size(); ++i)
    box[i] =
        static_cast<int>(integer_between(key, fmt::to_string(numbers[i]), i < 2 ? -INT32_MAX / 2 : 1, INT32_MAX / 2));
  return {real_between("time", text_of(given["time"]), 0, 1e6),
          {{box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}},
          key == "block"};
}

SceneJson parse_with_lines(const TextFile& file) {
  using Event = SceneJson::parse_event_t;
  std::vector<std::pair<std::size_t, std::set<std::string>>> open_objects;
  return parse_json(file, [&](int /*depth*/, Event event, SceneJson& parsed, std::size_t line) {
    if (event == Event::object_start) open_objects.emplace_back(line, std::set<std::string>{kLineKey});
    if (event == Event::key && !open_objects.back().second.insert(lower_case(text_of(parsed))).second)
      throw InputError(fmt::format("{} is given twice; keep one", quote(text_of(parsed))));
    if (event == Event::object_end) {
      parsed[kLineKey] = open_objects.back().first;
      open_objects.pop_back();
    }
    return true;
  });
}

}  // namespace

void read_scene(TextFile file, const GroupOrders& usual, Scene& scene) {
  if (file.text().size() > kMaxSceneBytes) file.fail("a file of groups may have 1 MB at most; is this the right file?");
  file.skip_title(opens_json);
  SceneJson whole = parse_with_lines(file);
  if (whole.is_array()) whole = {{"groups", whole}};
  std::size_t line = 1;
  const auto place_of = [&](const SceneJson& item) {
    line = item.is_object() ? item[kLineKey].get<std::size_t>() : line;
    return fmt::format("{}:{}", file.name().string(), line);
  };
  try {
    const SceneJson given = checked_object(whole, {"groups", "changes"});
    const SceneJson groups = given.value("groups", SceneJson::array());
    const SceneJson changes = given.value("changes", SceneJson::array());
    if (!groups.is_array() || !changes.is_array() || groups.empty() || groups.size() > kMaxGroups ||
        changes.size() > kMaxChanges)
      throw InputError(
          fmt::format(R"(give a list of 1 to {} "groups", and one of up to {} "changes")", kMaxGroups, kMaxChanges));
    scene.groups.clear();
    for (const SceneJson& item : groups) {
      GroupOrders group = usual;
      group.name = std::to_string(scene.groups.size() + 1);
      group.origin = place_of(item);
      scene.groups.push_back(read_group(item, std::move(group)));
    }
    for (const SceneJson& item : changes) {
      const std::string origin = place_of(item);
      scene.changes.emplace_back(read_change(item)).origin = origin;
    }
  } catch (const InputError& error) {
    throw InputError(file.name(), line, error.what());
  }
  std::ranges::stable_sort(scene.changes, {}, &MapChange::time);
}

}  // namespace navbench
