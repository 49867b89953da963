#pragma once

#include <filesystem>
#include <set>

namespace navbench {

// The one answer to "may this path be written?". While a guard lives, no file that its thread has read or written can
// be written, by whatever name. All of bytes.hpp asks it, so a front end only has to make one for each command.
class OutputGuard {
 public:
  OutputGuard();
  OutputGuard(const OutputGuard&) = delete;
  OutputGuard& operator=(const OutputGuard&) = delete;
  ~OutputGuard();

  // These do nothing on a thread that has no guard.
  static void protect(const std::filesystem::path& input);
  static void note_output(const std::filesystem::path& file);
  // For an input of which a copy has been kept.
  static void release(const std::filesystem::path& input);
  // Throws InputError.
  static void check(const std::filesystem::path& output);
  // As absolute paths.
  static std::set<std::filesystem::path> inputs();

 private:
  OutputGuard* outer_;  // whose files are protected too, and which takes over these
  std::set<std::filesystem::path> inputs_;
  std::set<std::filesystem::path> outputs_;
};

}  // namespace navbench
