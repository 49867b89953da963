#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "core/base/arena.hpp"
#include "core/base/min_heap.hpp"

namespace navbench {

// An f, and what decides between equal ones.
template <class Number>
struct TiedKey {
  Number f;
  Number tie;

  friend bool operator<(TiedKey a, TiedKey b) { return (a.f < b.f) | ((a.f == b.f) & (a.tie < b.tie)); }
};

template <class Number>
Number f_of(Number key) {
  return key;
}
template <class Number>
Number f_of(TiedKey<Number> key) {
  return key.f;
}

// An exact priority queue for any keys, which is fast while they stay close to the last one popped; after Brown, 1988.
// Keys fall into a ring of narrow buckets, and only the current bucket is sorted. Keys that are too far ahead for the
// ring wait in a heap. Of equal keys in the ring, the newest is popped first.
template <class Key, class Item>
class CalendarQueue {
  using Entry = typename MinHeap<Key, Item>::Entry;
  enum class LinkId : std::uint32_t {};
  struct Link {
    Entry entry;
    LinkId older;
  };

 public:
  static constexpr std::size_t kEntryBytes = sizeof(Link);

  // `step` is about the least that a key rises by over a step away from the goal.
  explicit CalendarQueue(double step) : shift_(std::bit_width(static_cast<std::uint64_t>(step) / kBucketsPerStep)) {}

  void clear(Key first) {
    current_ = bucket_of(first);
    sorted_count_ = 0;
    dropped_ = 0;
    has_spilled_ = false;
    spill_at_ = kSlack;
    filled_ = {};
    filled_words_ = 0;
    links_.clear();
    far_.clear();
  }

  void push(Key key, Item item) {
    const std::int64_t bucket = bucket_of(key);
    if (bucket > current_) return file({key, item}, bucket);
    insert_sorted({key, item});
    if (sorted_count_ >= spill_at_) [[unlikely]] {
      spill();
    }
  }

  // The queue is not empty. It may drop items for which is_live(item) is false, since that takes no branch here.
  template <class IsLive>
  Item pop(IsLive is_live) {
    while (sorted_count_ == 0) advance(is_live);
    return sorted_[--sorted_count_].value;
  }

  // Since clear().
  std::uint64_t dropped() const { return dropped_; }

 private:
  static constexpr std::uint64_t kBucketsPerStep = 256;
  static constexpr std::uint32_t kRing = 4096;
  static constexpr std::uint32_t kSlack = 32;

  std::int64_t bucket_of(Key key) const {
    if constexpr (std::is_integral_v<decltype(f_of(key))>) {
      return f_of(key) >> shift_;
    } else {
      return static_cast<std::int64_t>(std::min(f_of(key), 0x1p62)) >> shift_;
    }
  }

  // By falling key, so that the least is last.
  void insert_sorted(Entry entry) {
    Entry* place = sorted_.data() + sorted_count_++;
    for (; place != sorted_.data() && place[-1].key < entry.key; --place) place[0] = place[-1];
    *place = entry;
  }

  void file(Entry entry, std::int64_t bucket) {
    if (bucket - current_ >= kRing) [[unlikely]] {
      return file_far(entry);
    }
    const std::uint32_t slot = static_cast<std::uint32_t>(bucket) % kRing;
    // All ones, which is no link, where the slot is empty. A branch here would cost a tenth of a search's speed.
    const std::uint32_t if_empty = static_cast<std::uint32_t>((filled_[slot / 64] >> slot % 64) & 1) - 1;
    newest_[slot] = links_.add({entry, static_cast<LinkId>(number(newest_[slot]) | if_empty)});
    filled_[slot / 64] |= std::uint64_t{1} << slot % 64;
    filled_words_ |= std::uint64_t{1} << slot / 64;
  }

  [[gnu::noinline]] void file_far(Entry entry) { far_.push(entry.key, entry.value); }

  std::int64_t next_filled_bucket() const {
    if (filled_words_ == 0) return INT64_MAX;
    const std::uint32_t from = static_cast<std::uint32_t>(current_ + 1) % kRing;
    if (const std::uint64_t ahead = filled_[from / 64] >> from % 64; ahead != 0)
      return current_ + 1 + std::countr_zero(ahead);
    const std::uint32_t word =
        (from / 64 + 1 + std::countr_zero(std::rotr(filled_words_, static_cast<int>(from / 64 + 1)))) % 64;
    return current_ + 1 + (64 * word + std::countr_zero(filled_[word]) - from) % kRing;
  }

  // Makes the next bucket the current one.
  template <class IsLive>
  [[gnu::noinline]] void advance(IsLive is_live) {
    assert(filled_words_ != 0 || !far_.empty());
    const std::int64_t in_ring = next_filled_bucket();
    current_ = far_.empty() ? in_ring : std::min(in_ring, bucket_of(far_.top().key));
    if (current_ == in_ring) take_from_ring(is_live);
    while (!far_.empty() && bucket_of(far_.top().key) == current_) take(far_.pop());
    sort_taken();
    set_spill_limit();
  }

  void take(Entry entry) {
    if (sorted_count_ == sorted_.size()) grow();
    sorted_[sorted_count_++] = entry;
  }

  template <class IsLive>
  void take_from_ring(IsLive is_live) {
    const std::uint32_t slot = static_cast<std::uint32_t>(current_) % kRing;
    filled_[slot / 64] ^= std::uint64_t{1} << slot % 64;
    filled_words_ ^= std::uint64_t{filled_[slot / 64] == 0} << slot / 64;
    std::uint32_t seen = 0;
    std::uint32_t kept = 0;
    for (LinkId link = newest_[slot]; link != kNo<LinkId>; link = links_[link].older) {
      const Entry entry = links_[link].entry;
      // After a spill, a slot can hold keys from a later turn of the ring.
      if (has_spilled_ && bucket_of(entry.key) != current_) [[unlikely]] {
        file_far(entry);
        continue;
      }
      if (kept == sorted_.size()) [[unlikely]] {
        grow();
      }
      sorted_[kept] = entry;
      kept += static_cast<std::uint32_t>(is_live(entry.value));
      ++seen;
    }
    // One stays in any case, as pop() must return something.
    sorted_count_ = std::max(kept, std::min(seen, 1U));
    dropped_ += seen - sorted_count_;
    std::reverse(sorted_.begin(), sorted_.begin() + sorted_count_);
  }

  [[gnu::noinline]] void grow() { sorted_.resize(2 * sorted_.size()); }

  // Most buckets hold a few entries, or one key many times over, and insertion sort is the fastest for both.
  void sort_taken() {
    constexpr std::uint32_t kMaxForInsertion = 48;
    if (sorted_count_ < 2) return;
    if (sorted_count_ > kMaxForInsertion) [[unlikely]] {
      const auto is_later = [](const Entry& a, const Entry& b) { return b.key < a.key; };
      if (!std::is_sorted(sorted_.begin(), sorted_.begin() + sorted_count_, is_later))
        std::sort(sorted_.begin(), sorted_.begin() + sorted_count_, is_later);
      return;
    }
    const std::uint32_t count = std::exchange(sorted_count_, 0);
    while (sorted_count_ < count) insert_sorted(sorted_[sorted_count_]);
  }

  void set_spill_limit() {
    spill_at_ = 2 * sorted_count_ + kSlack;
    while (sorted_.size() < spill_at_) grow();
  }

  // An inconsistent heuristic pushes keys below the current bucket. Once there are many, the ring turns back to the
  // least.
  [[gnu::noinline]] void spill() {
    has_spilled_ = true;
    current_ = bucket_of(sorted_[sorted_count_ - 1].key);
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < sorted_count_; ++i) {
      if (const std::int64_t bucket = bucket_of(sorted_[i].key); bucket > current_) {
        file(sorted_[i], bucket);
      } else {
        sorted_[kept++] = sorted_[i];
      }
    }
    sorted_count_ = kept;
    set_spill_limit();
  }

  int shift_;
  std::int64_t current_ = 0;
  std::vector<Entry> sorted_ = std::vector<Entry>(kSlack);  // the keys up to the end of the current bucket
  std::uint32_t sorted_count_ = 0;
  std::uint32_t spill_at_ = kSlack;
  std::uint64_t dropped_ = 0;
  bool has_spilled_ = false;
  std::uint64_t filled_words_ = 0;
  std::array<std::uint64_t, kRing / 64> filled_{};
  std::array<LinkId, kRing> newest_{};
  Arena<LinkId, Link> links_;
  MinHeap<Key, Item> far_;
};

}  // namespace navbench
