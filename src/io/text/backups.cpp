#include "io/text/backups.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace navbench {

void Backups::keep(std::vector<std::filesystem::path> files) const {
  namespace fs = std::filesystem;
  if (are_skipped) return;
  std::error_code absent;
  int number = 1;
  const auto backup_of = [&](const fs::path& file) { return fs::path(fmt::format("{}.~{}~", file.string(), number)); };
  while (std::ranges::any_of(
      files, [&](const fs::path& file) { return fs::exists(fs::symlink_status(backup_of(file), absent)); }))
    ++number;
  std::erase_if(files, [&](const fs::path& file) { return !fs::is_regular_file(file, absent) || fs::is_empty(file); });
  if (files.empty()) return;
  for (const fs::path& file : files) {
    std::error_code cannot_link;
    fs::create_hard_link(fs::canonical(file), backup_of(file), cannot_link);
    if (cannot_link) fs::copy_file(file, backup_of(file));
  }
  notify(fmt::format("the earlier {} is now {}; --force replaces a result without a backup", files.front().string(),
                     backup_of(files.front()).string()));
}

}  // namespace navbench
