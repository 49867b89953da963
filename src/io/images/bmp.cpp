#include <cstring>
#include <memory>

#include <fmt/format.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION
#undef STB_IMAGE_STATIC
#endif
#include <stb_image.h>

#include "core/base/error.hpp"
#include "io/images/image.hpp"

namespace navbench {
namespace {

std::int64_t little_endian(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = size; i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[offset + i]);
  return static_cast<std::int32_t>(value);
}

}  // namespace

// stb fills a file that is cut short with black, and reads past a short palette, so both are checked here.
Image decode_bmp(std::string_view bytes) {
  constexpr std::size_t kHeaderBytes = 54;
  const std::string cut_short = "this BMP is cut short; save it again";
  if (bytes.size() < kHeaderBytes) throw InputError(cut_short);
  if (little_endian(bytes, 14, 4) < 40) throw InputError("this BMP has the header of OS/2; save it as PNG");
  const std::int64_t compression = little_endian(bytes, 30, 4);
  if (compression != 0 && compression != 3) throw InputError("this BMP is compressed; save it without, or as PNG");
  Image image(little_endian(bytes, 18, 4), std::abs(little_endian(bytes, 22, 4)));
  const std::int64_t bits = little_endian(bytes, 28, 2);
  const std::int64_t row_bytes = (image.width * bits + 31) / 32 * 4;
  const std::int64_t offset = little_endian(bytes, 10, 4);
  if (offset < std::int64_t{kHeaderBytes} || offset + row_bytes * image.height > std::ssize(bytes))
    throw InputError(cut_short);
  const std::int64_t colours = (offset - 14 - little_endian(bytes, 14, 4)) / 4;
  for (std::int64_t y = 0; (bits == 1 || bits == 4 || bits == 8) && y < image.height; ++y) {
    for (std::int64_t bit = 0; bit < image.width * bits; bit += bits) {
      const std::int64_t byte = little_endian(bytes, offset + y * row_bytes + bit / 8, 1);
      if ((byte >> (8 - bits - bit % 8)) % (1 << bits) >= colours)
        throw InputError("a pixel of this BMP is not in its palette; save it again");
    }
  }

  int channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &image.width, &image.height, &channels, STBI_rgb_alpha),
      stbi_image_free);
  if (!pixels) throw InputError(fmt::format("this BMP cannot be read ({}); save it as PNG", stbi_failure_reason()));
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

}  // namespace navbench
