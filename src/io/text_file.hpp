#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace navbench {

std::string read_bytes(const std::filesystem::path& file);
void write_bytes(const std::filesystem::path& file, std::string_view bytes);

// The one way in for every reader: UTF-8 or UTF-16, with any line endings, becomes UTF-8 with "\n".
class TextFile {
 public:
  explicit TextFile(const std::filesystem::path& file) : TextFile(file, read_bytes(file)) {}
  TextFile(std::filesystem::path name, std::string bytes);

  const std::filesystem::path& name() const { return name_; }
  const std::string& text() const { return text_; }

  std::optional<std::string_view> next_line();

  // Skips blank lines, and trims.
  std::optional<std::string_view> next_filled_line();

  // Of the line last read, from 1.
  std::size_t line_number() const { return line_number_; }

  // Throws an InputError for the line last read.
  [[noreturn]] void fail(const std::string& cause) const;

  // Runs the action, and gives any InputError that it throws the line last read.
  template <class Action>
  auto at_this_line(Action action) const {
    try {
      return action();
    } catch (const InputError& error) {
      fail(error.what());
    }
  }

 private:
  std::filesystem::path name_;
  std::string text_;
  std::size_t position_ = 0;
  std::size_t line_number_ = 0;
};

}  // namespace navbench
