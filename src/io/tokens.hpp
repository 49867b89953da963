#pragma once

#include <cstdint>
#include <string_view>

#include "core/geometry.hpp"
#include "io/text_file.hpp"

namespace navbench {

// A file as a stream of words, in which brackets and commas stand alone. `what` names the expected value in an error.
class Tokens {
 public:
  explicit Tokens(TextFile& file) : file_(file) {}

  // Empty at the end of the file.
  std::string_view peek();
  std::string_view take(std::string_view what);

  // Takes the next token if it is this one, in either case.
  bool accept(std::string_view token);
  void expect(std::string_view token);

  std::int64_t whole(std::string_view what, std::int64_t least, std::int64_t most);

  // No more than the file could hold, so that it is safe to allocate.
  std::size_t count(std::string_view what) { return whole(what, 0, std::ssize(file_.text())); }
  Point point();

  const TextFile& file() const { return file_; }

 private:
  TextFile& file_;
  std::string_view rest_;
};

}  // namespace navbench
