// librsvg converts, as a program: linked in, it would add some forty libraries to every start of navbench.

#include "lab/tasks/draw/picture_file.hpp"

#include <fmt/format.h>

#include "core/base/child_process.hpp"
#include "core/base/error.hpp"
#include "core/base/scratch_folder.hpp"
#include "core/base/text.hpp"
#include "io/text/bytes.hpp"

namespace navbench {

std::string picture_bytes(const std::string& file, std::string svg) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  for (const std::string_view other : {".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".eps"}) {
    if (extension == other) throw InputError(file, "navbench cannot write this format; use .svg, .png or .pdf");
  }
  if (extension != ".png" && extension != ".pdf") return svg;

  const ScratchFolder folder;
  write_bytes(folder.path() / "in.svg", svg);
  ChildProcess converter(Command{{"/usr/bin/env", "rsvg-convert", "--unlimited", "--format=" + extension.substr(1),
                                  extension == ".png" ? "--zoom=2" : "--zoom=1", "--output=out", "in.svg"},
                                 folder.path()});
  converter.wait_for_end(INFINITY);
  if (const std::string fault = converter.fault(); !fault.empty()) {
    throw InputError(file, fmt::format("this format needs the program rsvg-convert, which is missing or {}; install it "
                                       "(Debian's librsvg2-bin), or write .svg",
                                       fault));
  }
  return read_bytes(folder.path() / "out");
}

}  // namespace navbench
