#include "core/base/memory_budget.hpp"

#include <cstring>
#include <new>

#include <fmt/format.h>
#include <sys/mman.h>

#include "core/base/error.hpp"

namespace navbench {
namespace {

// A multiple of the size of a page on every system.
constexpr std::size_t kPieceBytes = 1 << 16;

}  // namespace

void MemoryBudget::spend(std::size_t bytes) {
  spent_ += bytes;
  if (spent_ / 1'000'000 < megabytes_) return;
  throw Unsupported(fmt::format("its index would pass {} MB; raise the parameter memory, as in :memory={}", megabytes_,
                                4 * megabytes_));
}

BudgetedPages::~BudgetedPages() {
  if (first_ != nullptr) munmap(first_, mapped_);
  budget_.spent_ -= paid_;
}

void BudgetedPages::grow(std::size_t bytes) {
  const std::size_t wanted = (bytes + kPieceBytes - 1) / kPieceBytes * kPieceBytes;
  budget_.spend(wanted - paid_);
  if (wanted > mapped_) {
    void* const pages = mmap(nullptr, 2 * wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    // Each piece is given back as soon as it has been copied.
    for (std::size_t offset = 0; offset < mapped_; offset += kPieceBytes) {
      if (offset < paid_) std::memcpy(static_cast<std::byte*>(pages) + offset, first_ + offset, kPieceBytes);
      munmap(first_ + offset, kPieceBytes);
    }
    first_ = static_cast<std::byte*>(pages);
    mapped_ = 2 * wanted;
  }
  paid_ = wanted;
}

std::shared_ptr<const void> BudgetedPages::release() {
  if (first_ == nullptr) return nullptr;
  paid_ = 0;
  return {std::exchange(first_, nullptr), [bytes = std::exchange(mapped_, 0)](void* first) { munmap(first, bytes); }};
}

}  // namespace navbench
