#pragma once

#include <filesystem>

#include "core/base/notice.hpp"
#include "core/world/index_bytes.hpp"

namespace navbench {

// A folder of saved indexes, which any number of runs may share. It is only ever a saving of time: a file that is not
// exactly what this program would write is reported and left unused, and one that cannot be written is reported too.
class IndexCache final : public IndexArchive {
 public:
  IndexCache(std::filesystem::path folder, Notify notify) : folder_(std::move(folder)), notify_(std::move(notify)) {}

  std::optional<FixedArray<char>> load(const Key& key) override;
  void store(const Key& key, std::string_view bytes) override;

 private:
  std::filesystem::path folder_;
  Notify notify_;
};

}  // namespace navbench
