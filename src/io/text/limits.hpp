#pragma once

// What navbench refuses to read. docs/formats.md states these; tile_map.hpp has the size of a map.

#include <cstddef>

namespace navbench {

// Of any gzip file once unpacked, and of any other file but results.
inline constexpr std::size_t kMaxInputBytes = 300'000'000;

// In maps, patches and scenarios. Polygon and result files may be one line.
inline constexpr std::size_t kLongestLine = 65'536;

inline constexpr std::size_t kMaxVertices = 2'000'000;
inline constexpr int kDeepestJson = 64;

}  // namespace navbench
