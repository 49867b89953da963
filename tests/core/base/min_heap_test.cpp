#include "core/base/min_heap.hpp"

#include <set>

#include "support/support.hpp"

namespace navbench {
namespace {

TEST(MinHeap, PopsInOrder) {
  Random random(1);
  MinHeap<int, int> heap;
  std::multiset<int> keys;
  for (int step = 0; step < 5000; ++step) {
    if (keys.empty() || random.chance(0.52)) {
      heap.push(*keys.insert(random.between(0, 50)), step);
    } else {
      ASSERT_EQ(heap.pop().key, keys.extract(keys.begin()).value());
    }
  }
}

}  // namespace
}  // namespace navbench
