#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/base/arena.hpp"

namespace navbench {

// The buckets of a calendar queue. Bucket b is a stack in slot b % kSlots. A bit for each slot says whether it is
// filled, and a bit for each word of those says whether any is, so that empty buckets cost nothing to pass or to clear.
template <class Entry>
class BucketRing {
  enum class LinkId : std::uint32_t {};
  struct Link {
    Entry entry;
    LinkId older;
  };

 public:
  static constexpr std::uint32_t kSlots = 64 * 64;
  static constexpr std::size_t kEntryBytes = sizeof(Link);

  bool empty() const { return filled_words_ == 0; }

  void clear() {
    filled_ = {};
    filled_words_ = 0;
    links_.clear();
  }

  void push(std::int64_t bucket, Entry entry) {
    const std::uint32_t slot = slot_of(bucket);
    // All ones, which is no link, where the slot is empty. A branch here would cost a tenth of a search's speed.
    const std::uint32_t if_empty = static_cast<std::uint32_t>((filled_[slot / 64] >> slot % 64) & 1) - 1;
    newest_[slot] = links_.add({entry, static_cast<LinkId>(number(newest_[slot]) | if_empty)});
    filled_[slot / 64] |= std::uint64_t{1} << slot % 64;
    filled_words_ |= std::uint64_t{1} << slot / 64;
  }

  // The first bucket from this one on whose slot is filled. The ring is not empty.
  std::int64_t first_filled(std::int64_t bucket) const {
    assert(!empty());
    const std::uint32_t slot = slot_of(bucket);
    if (const std::uint64_t rest_of_word = filled_[slot / 64] >> slot % 64; rest_of_word != 0)
      return bucket + std::countr_zero(rest_of_word);
    const std::uint32_t next_word = slot / 64 + 1;
    const std::uint32_t word =
        (next_word + std::countr_zero(std::rotr(filled_words_, static_cast<int>(next_word)))) % 64;
    return bucket + (64 * word + std::countr_zero(filled_[word]) - slot) % kSlots;
  }

  // Empties the bucket's slot, which is filled, and calls visit(entry) on what it held, newest first.
  template <class Visit>
  void drain(std::int64_t bucket, Visit visit) {
    const std::uint32_t slot = slot_of(bucket);
    filled_[slot / 64] ^= std::uint64_t{1} << slot % 64;
    filled_words_ ^= std::uint64_t{filled_[slot / 64] == 0} << slot / 64;
    for (LinkId link = newest_[slot]; link != kNo<LinkId>; link = links_[link].older) visit(links_[link].entry);
  }

 private:
  static std::uint32_t slot_of(std::int64_t bucket) { return static_cast<std::uint32_t>(bucket) % kSlots; }

  std::uint64_t filled_words_ = 0;
  std::array<std::uint64_t, kSlots / 64> filled_{};
  std::array<LinkId, kSlots> newest_{};  // has a meaning only where the slot is filled
  Arena<LinkId, Link> links_;
};

}  // namespace navbench
