#include "lab/results/result_reader.hpp"

#include <fmt/format.h>

#include "lab/results/earlier_formats.hpp"
#include "lab/results/json_rows.hpp"
#include "lab/results/result_format.hpp"
#include "lab/results/run_record.hpp"

namespace navbench {
namespace {

Json checked_record(const std::filesystem::path& file, Json record) {
  if (!record.is_object())
    throw InputError(file, 1, "expected a JSON object; give a file that 'navbench run -o' wrote");
  if (record.contains("schema") && record["schema"] != kResultSchema) {
    throw InputError(
        file, 1,
        fmt::format("this navbench reads schema {}, not {}; upgrade it", kResultSchema, dump(record["schema"])));
  }
  upgrade_record(record);
  return record;
}

RowFingerprint read_rows(const std::filesystem::path& file, const TakeRow& take, const Notify& notify) {
  RowFingerprint rows;
  const auto read = result_format_of(file) == ResultFormat::csv ? read_csv_rows : read_json_lines;
  read({file, read_bytes(file, SIZE_MAX), notify}, [&](const Row& row) {
    rows.add(row);
    take(row);
  });
  return rows;
}

Json without_record(const std::string& caveat) { return {{"caveats", Json::array({caveat})}}; }

Json find_record(const std::filesystem::path& file, const RowFingerprint& rows, const Notify& notify) {
  const std::string name = file.filename().string();
  if (name.find(".partial.") != std::string::npos && !std::filesystem::exists(meta_file_of(file)))
    return without_record(name + " is an unfinished run; the command that began it does the rest");
  const bool has_own = std::filesystem::exists(meta_file_of(file)) || !backup_suffix(file).empty();
  const std::filesystem::path beside = has_own ? meta_file_of(file) : shared_record_of(file);
  if (!std::filesystem::exists(beside))
    return without_record(
        fmt::format("{} has no {} beside it, so it is not known how it was run, nor whether it is whole", name,
                    meta_file_of(file).filename().string()));

  Json record = checked_record(beside, read_json_rows(TextFile(beside, notify), [](const Row&) {}));
  std::optional<std::size_t> expected = stated_row_count(record);
  bool belongs = true;
  if (record.contains("rows")) {
    const RowFingerprint whole = RowFingerprint::from(record["rows"]);
    belongs = rows.is_part_of(whole);
    expected = whole.count();
  } else if (const auto other = later_sharer_of(file)) {
    belongs = rows.is_part_of(read_rows(
        *other, [](const Row&) {}, ignore_notice));
  }
  if (!belongs)
    return without_record(fmt::format("{} is not known to be the record of the rows in {}, so it is not used",
                                      beside.filename().string(), name));
  if (expected && expected != rows.count())
    add_caveat(record, fmt::format("{} has {} rows, but its run wrote {}", name, rows.count(), *expected));
  return record;
}

}  // namespace

Json read_results(const std::filesystem::path& file, const TakeRow& take, const Notify& notify) {
  RowUpgrade upgrade;
  const TakeRow take_upgraded = [&](const Row& row) { take(upgrade(row)); };
  if (result_format_of(file) != ResultFormat::json) {
    Json record = find_record(file, read_rows(file, take_upgraded, notify), notify);
    if (!record.contains("meta") && upgrade.may_have_subtracted_time())
      add_caveat(record, std::string(kTimeWasSubtracted));
    return record;
  }
  Json record = checked_record(file, read_json_rows({file, read_bytes(file, SIZE_MAX), notify}, take_upgraded));
  if (!record.contains("queries"))
    throw InputError(file, 1, "there is no key 'queries'; give the file that holds the rows");
  if (!record["queries"].is_array()) throw InputError(file, 1, "'queries' must be a list of rows");
  record.erase("queries");
  return record;
}

}  // namespace navbench
