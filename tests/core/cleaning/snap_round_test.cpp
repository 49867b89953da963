#include "core/cleaning/snap_round.hpp"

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

TEST(SnapRounding, LongWallsThroughOneSpotSettle) {
  Random random(4);
  for (int round = 0; round < 1000; ++round) {
    std::vector<TaggedSegment> segments;
    for (std::uint32_t i = 0; i < 8; ++i) {
      const Point spot{5e8 + 6 * random.fraction(), 5e8 + 6 * random.fraction()};
      const Point arm = rotated({10 + 4e8 * random.fraction(), 0}, 7 * random.fraction());
      segments.push_back({rounded(spot + arm), rounded(i % 2 == 0 ? spot - arm : spot), i});
    }
    ASSERT_FALSE(snap_round(segments)) << "round " << round;
  }
}

TEST(SnapRounding, ACornerThatTouchedAWallStillDoes) {
  Random random(5);
  const auto anywhere = [&] { return Point{1e9 * random.fraction(), 1e9 * random.fraction()}; };
  for (int round = 0; round < 200; ++round) {
    const Point from = anywhere();
    const Point to = anywhere();
    const Point corner = from + (to - from) * random.fraction();
    std::vector<TaggedSegment> segments{{rounded(from), rounded(to), 0}, {rounded(corner), rounded(anywhere()), 1}};
    ASSERT_FALSE(snap_round(segments));
    ASSERT_GT(std::ranges::count(segments, 0U, &TaggedSegment::tag), 1) << "round " << round;
  }
}

}  // namespace
}  // namespace navbench
