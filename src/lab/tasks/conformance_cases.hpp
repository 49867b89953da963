#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace navbench {

enum class CaseKind : std::uint8_t { flat, cliffs, changing, polygons, large, long_path, long_sequence };
constexpr std::array<std::string_view, 7> names_of(CaseKind) {
  return {"flat", "cliffs", "changing", "polygons", "large", "long-path", "long-sequence"};
}

// Writes the maps and scenarios of one kind, and returns the inputs of a run. `count` is the number of small maps; of
// the slower kinds there are fewer. The same arguments give the same files.
std::vector<std::filesystem::path> write_cases(CaseKind kind, const std::filesystem::path& folder, std::size_t count,
                                               std::uint64_t seed);

// Copies those files to a new folder named `wanted`, or `wanted-2` and so on where that name is taken by anything but
// an earlier copy of them. Returns the folder.
std::filesystem::path keep_cases(const std::filesystem::path& folder, const std::filesystem::path& wanted);

}  // namespace navbench
