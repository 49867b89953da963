#include "front/cli/console.hpp"

#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

namespace navbench {

Console::Console() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void Console::say(const std::string& message) {
  if (!said_.insert(message).second) return;
  erase_bar();
  std::cerr << "navbench: " << message << '\n';
}

void Console::start_bar(std::size_t total) {
  total_ = total;
  done_ = 0;
  since_start_ = Stopwatch();
}

void Console::erase_bar() {
  if (std::exchange(bar_is_shown_, false)) std::cerr << "\r\033[K";
}

void Console::advance(std::size_t answers) {
  constexpr Nanoseconds kBetweenDrawings = 100'000'000;
  constexpr std::size_t kBarWidth = 30;

  done_ += answers;
  if (!is_terminal_ || total_ == 0 || (bar_is_shown_ && since_drawn_.elapsed() < kBetweenDrawings)) return;
  const double share = static_cast<double>(done_) / static_cast<double>(total_);
  const auto left =
      static_cast<long>(static_cast<double>(since_start_.elapsed()) / kNanosecondsPerSecond * (1 / share - 1));
  std::cerr << fmt::format("\r[{:<{}}] {:3.0f}%  {}:{:02} left\033[K", std::string(kBarWidth * done_ / total_, '#'),
                           kBarWidth, 100 * share, left / 60, left % 60);
  bar_is_shown_ = true;
  since_drawn_ = Stopwatch();
}

}  // namespace navbench
