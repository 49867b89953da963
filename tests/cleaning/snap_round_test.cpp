#include "cleaning/snap_round.hpp"

#include <map>

#include "support/support.hpp"

namespace navbench {
namespace {

TEST(SnapRounding, AKnotOfRingsStaysClosedAndSmall) {
  Random random(3);
  std::vector<TaggedSegment> segments;
  for (std::uint32_t ring = 0; ring < 12; ++ring) {
    const auto corner = [&](int least_y) {
      return LatticePoint{random.between(5, 14), least_y + random.between(0, 3)};
    };
    const std::array corners{corner(5), corner(9), corner(13)};
    for (std::size_t i = 0; i < 3; ++i) segments.push_back({corners[i], corners[(i + 1) % 3], ring});
  }
  ASSERT_FALSE(snap_round(segments));

  std::map<std::pair<std::uint32_t, LatticePoint>, int> leaving;
  for (const TaggedSegment& segment : segments) {
    ++leaving[{segment.tag, segment.from}];
    --leaving[{segment.tag, segment.to}];
    const auto copies = [&](LatticePoint from, LatticePoint to) {
      return std::ranges::count_if(segments, [&](const TaggedSegment& other) {
        return other.tag == segment.tag && other.from == from && other.to == to;
      });
    };
    ASSERT_LE(std::min(copies(segment.from, segment.to), copies(segment.to, segment.from)), 1);
    for (const TaggedSegment& other : segments) ASSERT_FALSE(find_crossing(segment, other, 0));
  }
  for (const auto& [place, surplus] : leaving) EXPECT_EQ(surplus, 0);
}

}  // namespace
}  // namespace navbench
