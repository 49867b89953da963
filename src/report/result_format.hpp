#pragma once

#include <cstdint>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"

namespace navbench {

enum class ResultFormat : std::uint8_t { csv, json, json_lines };

inline ResultFormat result_format_of(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".csv") return ResultFormat::csv;
  if (extension == ".json") return ResultFormat::json;
  if (extension == ".jsonl") return ResultFormat::json_lines;
  throw InputError(file, "cannot tell the format; end the name in .csv, .json or .jsonl");
}

}  // namespace navbench
