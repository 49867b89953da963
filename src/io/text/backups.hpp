#pragma once

#include <filesystem>
#include <vector>

#include "core/base/notice.hpp"

namespace navbench {

// Keeps finished results that are about to be replaced.
struct Backups {
  bool are_skipped = false;
  Notify notify = ignore_notice;

  // Those of the files that hold anything get one number, as in out.csv.~1~. They stay in place too, until they are
  // replaced.
  void keep(std::vector<std::filesystem::path> files) const;
};

}  // namespace navbench
