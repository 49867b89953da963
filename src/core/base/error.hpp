#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace navbench {

// The user can put this right; the message says how.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  InputError(const std::filesystem::path& file, const std::string& cause)
      : std::runtime_error(file.string() + ": " + cause) {}
  InputError(const std::filesystem::path& file, std::size_t line, const std::string& cause)
      : std::runtime_error(file.string() + ":" + std::to_string(line) + ": " + cause) {}
};

// An algorithm cannot be set up for a map. Its rows are `unsupported`, and the run goes on.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An algorithm has answered something that cannot be right. The text follows its name, as in "ran out of memory".
class WrongAnswer : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A stop was requested. What was finished has been kept.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace navbench
