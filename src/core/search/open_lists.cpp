#include "core/search/open_lists.hpp"

#include <algorithm>

namespace navbench {

QueuePerIncrease::QueuePerIncrease(Octile<Cost> steps, Octile<Cost> heuristic) : heuristic_(heuristic) {
  constexpr int kReachesEveryZone = 3;
  for (int x = -kReachesEveryZone; x <= kReachesEveryZone; ++x) {
    for (int y = -kReachesEveryZone; y <= kReachesEveryZone; ++y) {
      const Cell cell{x, y};
      for (unsigned direction = 0; direction < kDirections; ++direction) {
        const Cost increase = steps.step(direction) + heuristic(cell.stepped(direction), {}) - heuristic(cell, {});
        const auto queue =
            std::find(increases_.begin(), increases_.begin() + queue_count_, increase) - increases_.begin();
        if (queue == queue_count_) increases_.at(queue_count_++) = increase;
        queue_of_step_[zone_of(cell, {})][direction] = static_cast<std::uint8_t>(queue);
      }
    }
  }
  make_room();
}

void QueuePerIncrease::begin(OpenCell start) {
  for (unsigned queue = 0; queue < queue_count_; ++queue) heads_[queue] = tails_[queue] = storage_[queue].data();
  current_f_ = 0;
  *tails_[kStack]++ = {0, start};
}

void QueuePerIncrease::make_room() {
  for (unsigned queue = 0; queue < queue_count_; ++queue) reserve(queue, kDirections * kExpansionsPerRound + 1);
}

// Slides the queue back to the front of its storage, which so stays in the cache.
void QueuePerIncrease::reserve(unsigned queue, std::size_t more) {
  std::vector<Entry>& storage = storage_[queue];
  if (storage.size() - (tails_[queue] - storage.data()) >= more) return;
  const std::size_t size = tails_[queue] - heads_[queue];
  if (heads_[queue] != storage.data()) std::copy(heads_[queue], tails_[queue], storage.data());
  storage.resize(std::max(storage.size(), 2 * size + more));
  heads_[queue] = storage.data();
  tails_[queue] = storage.data() + size;
}

// Moves all cells with the least f to the stack.
void QueuePerIncrease::advance() {
  Cost least = INT64_MAX;
  for (unsigned queue = 1; queue < queue_count_; ++queue) {
    least = std::min(least, heads_[queue] == tails_[queue] ? INT64_MAX : heads_[queue]->f);
  }
  assert(least > current_f_ && least < INT64_MAX);
  current_f_ = least;
  for (unsigned queue = 1; queue < queue_count_; ++queue) {
    Entry* head = heads_[queue];
    if (head == tails_[queue] || head->f != least) continue;
    reserve(kStack, tails_[queue] - head + kDirections * kExpansionsPerRound);
    Entry* top = tails_[kStack];
    for (const Entry* const tail = tails_[queue]; head != tail && head->f == least;) *top++ = *head++;
    heads_[queue] = head;
    tails_[kStack] = top;
  }
}

}  // namespace navbench
