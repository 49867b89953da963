#pragma once

// Whole files, and files that grow. Every failure is an InputError that names the file.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/fixed_array.hpp"
#include "io/text/limits.hpp"

namespace navbench {

std::string read_bytes(const std::filesystem::path& file, std::size_t max_bytes = kMaxInputBytes);

// Maps the file into memory. It must not be changed in place while the array lives.
FixedArray<char> map_bytes(const std::filesystem::path& file);

// Checks all that can be known without writing anything, and asks the OutputGuard.
void require_writable(const std::filesystem::path& file);

// The file holds either what it held before or all of the bytes, whatever happens meanwhile.
void write_bytes(const std::filesystem::path& file, std::string_view bytes);

// Makes the folders above it. What is already in the file stays.
class OpenFile {
 public:
  // Errors name `shown_as`.
  OpenFile(const std::filesystem::path& file, std::filesystem::path shown_as);
  explicit OpenFile(const std::filesystem::path& file) : OpenFile(file, file) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  // False where another process holds the lock. A file system without locks grants it.
  bool try_lock() const;

  std::uint64_t size() const;
  std::string read(std::uint64_t offset, std::size_t count) const;
  void append(std::string_view bytes);
  void truncate(std::uint64_t size);
  void sync();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path shown_as_;
  int descriptor_;
};

// Grows under a hidden name, and takes the file's place at commit().
class Replacement {
 public:
  explicit Replacement(const std::filesystem::path& file);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  void append(std::string_view bytes) { open_.append(bytes); }
  void commit();

 private:
  std::filesystem::path file_;
  std::filesystem::path hidden_;
  OpenFile open_;
};

}  // namespace navbench
