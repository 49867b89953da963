#pragma once

#include <cstdint>
#include <filesystem>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "io/text/file_names.hpp"

namespace navbench {

enum class ResultFormat : std::uint8_t { csv, json, json_lines };

inline ResultFormat result_format_of(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".csv") return ResultFormat::csv;
  if (extension == ".json") return ResultFormat::json;
  if (extension == ".jsonl") return ResultFormat::json_lines;
  throw InputError(file, "cannot tell the format; end the name in .csv, .json or .jsonl");
}

// X.meta.json for X.csv, and X.jsonl.meta.json for X.jsonl. A backup's has the same number.
inline std::filesystem::path meta_file_of(const std::filesystem::path& file) {
  std::filesystem::path rows = file.parent_path() / plain_name(file);
  if (extension_of(file) == ".csv") rows.replace_extension();
  return rows += ".meta.json" + backup_suffix(file);
}

}  // namespace navbench
