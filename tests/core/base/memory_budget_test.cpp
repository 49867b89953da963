#include "core/base/memory_budget.hpp"

#include <numeric>

#include <gtest/gtest.h>

#include "core/base/error.hpp"

namespace navbench {
namespace {

TEST(MemoryBudget, AnArrayKeepsItsItemsAsItMovesAndOutlivesTheBudget) {
  std::vector<int> expected(200'000);
  std::iota(expected.begin(), expected.end(), 0);
  FixedArray<int> kept;
  {
    MemoryBudget budget(1);
    BudgetedArray<int> array(budget);
    for (const int item : expected) array.push_back(item);
    kept = array.release();
  }
  EXPECT_TRUE(std::ranges::equal(kept, expected));
}

TEST(MemoryBudget, RefundsWhatIsFreedButNotWhatIsKept) {
  constexpr std::size_t kOverHalf = 600'000;
  MemoryBudget budget(1);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(BudgetedArray<char>(budget, kOverHalf).size(), kOverHalf);
  const FixedArray<char> kept = BudgetedArray<char>(budget, kOverHalf).release();
  EXPECT_THROW(BudgetedArray<char>(budget, kOverHalf), Unsupported);
}

}  // namespace
}  // namespace navbench
