#include <cstdlib>

#include "parsers.hpp"

// NAVBENCH_PARSER names the parser. The function's name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto kParse = navbench::fuzz::kParsers.at(std::getenv("NAVBENCH_PARSER"));
  try {
    kParse({data, size});
  } catch (const navbench::InputError&) {
    return 0;
  }
  return 0;
}
