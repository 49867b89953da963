#include "lab/results/result_reader.hpp"

#include <fmt/format.h>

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
  return record;
}

}  // namespace

Json read_results(const std::filesystem::path& file, const TakeRow& take, const Notify& notify) {
  const ResultFormat format = result_format_of(file);
  TextFile text(file, read_bytes(file, SIZE_MAX), notify);
  if (format == ResultFormat::json) {
    Json record = checked_record(file, read_json_rows(std::move(text), take));
    if (!record.contains("queries"))
      throw InputError(file, 1, "there is no key 'queries'; give the file that holds the rows");
    if (!record["queries"].is_array()) throw InputError(file, 1, "'queries' must be a list of rows");
    record.erase("queries");
    return record;
  }
  (format == ResultFormat::csv ? read_csv_rows : read_json_lines)(std::move(text), take);
  const std::filesystem::path beside = meta_file_of(file);
  if (!std::filesystem::exists(beside)) return Json::object();
  return checked_record(beside, read_json_rows(TextFile(beside, notify), [](const Row&) {}));
}

}  // namespace navbench
