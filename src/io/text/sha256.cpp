#include "io/text/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

namespace navbench {

Digest sha256_digest(std::string_view bytes) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return digest;
}

std::string sha256(std::string_view bytes) { return fmt::format("{:02x}", fmt::join(sha256_digest(bytes), "")); }

}  // namespace navbench
