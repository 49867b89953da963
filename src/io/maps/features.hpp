#pragma once

#include "io/maps/map_reading.hpp"
#include "io/text/text_file.hpp"

namespace navbench {

// Collects the geometry of a WKT, CSV or GeoJSON file, and makes obstacles of what --blocked names.
class Features {
 public:
  Features(const TextFile& file, const MapReading& reading);

  PolygonMap& map() { return map_; }

  // The rings since the last call are one feature, which has these properties, each as `key=value`.
  void end_feature(const std::vector<std::string>& properties);

  // Adds open ground where there are only obstacles. Throws InputError.
  PolygonMap finish();

 private:
  void add_ground();

  const MapReading& reading_;
  BlockedTerms blocked_;
  bool blocks_all_;
  PolygonMap map_;
  std::size_t first_ring_ = 0;
  std::set<std::string> offered_;
};

// The least x and y of its rings and lines, and the greatest.
std::array<double, 4> bounding_box(const PolygonMap& map);

}  // namespace navbench
