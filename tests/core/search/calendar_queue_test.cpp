#include "core/search/calendar_queue.hpp"

#include <set>

#include "support/support.hpp"

namespace navbench {
namespace {

// Keys that tie, creep, fall and leap, at every scale from within one bucket to far beyond the ring.
TEST(CalendarQueue, PopsInOrderWhateverTheKeysDo) {
  Random random(1);
  CalendarQueue<std::int64_t, std::int64_t> queue(4096);
  for (int round = 0; round < 60; ++round) {
    const int spread = 1 << round % 20;
    const double falling = round % 3 * 0.3;
    std::int64_t last = std::int64_t{1} << 40;
    std::multiset<std::int64_t> keys;
    queue.clear(last);
    for (int step = 0; step < 3000; ++step) {
      if (keys.empty() || random.chance(step < 2000 ? 0.7 : 0.2)) {
        const std::int64_t key = last + (random.chance(falling) ? -1 : 1) * random.between(0, spread);
        queue.push(key, *keys.insert(key));
      } else {
        last = queue.pop([](auto) { return true; });
        ASSERT_EQ(last, keys.extract(keys.begin()).value()) << round;
      }
    }
  }
}

TEST(CalendarQueue, TheNewestOfEqualKeysGoesFirst) {
  CalendarQueue<double, int> queue(4096);
  queue.clear(0);
  for (int item = 0; item < 4; ++item) queue.push(item % 2 == 0 ? 5000 : 5001, item);
  for (const int expected : {2, 0, 3, 1}) EXPECT_EQ(queue.pop([](auto) { return true; }), expected);
}

}  // namespace
}  // namespace navbench
