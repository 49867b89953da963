#pragma once

#include "core/base/notice.hpp"
#include "core/world/polygon_map.hpp"

namespace navbench {

// A navigation mesh as engines export it: faces in space, which need share no vertex.
struct Faces {
  struct Vertex {
    Point place;
    double height = 0;
  };
  struct Face {
    std::uint32_t first;  // position in `corners`
    std::uint32_t size;
    std::size_t line;
  };

  std::filesystem::path file;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> corners;
  std::vector<Face> faces;
  double rounding = 0;  // how far printing may have moved a vertex
};

// The area that the faces cover, seen from above. Throws InputError where one floor lies above another.
PolygonMap covered_area(Faces faces, const Notify& notify);

}  // namespace navbench
