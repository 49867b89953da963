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
  since_start_ = since_drawn_ = Stopwatch();
}

void Console::erase_bar() {
  if (std::exchange(bar_is_shown_, false)) std::cerr << "\r\033[K";
}

void Console::advance(std::size_t answers) {
  constexpr Nanoseconds kBetweenDrawings = 100'000'000;
  constexpr std::size_t kBarWidth = 30;

  constexpr Nanoseconds kBetweenLines = 10'000'000'000;
  done_ += answers;
  const Nanoseconds pause = !is_terminal_ ? kBetweenLines : bar_is_shown_ ? kBetweenDrawings : 0;
  if (done_ == 0 || total_ == 0 || since_drawn_.elapsed() < pause) return;
  since_drawn_ = Stopwatch();
  const double share = static_cast<double>(done_) / static_cast<double>(total_);
  const auto left =
      static_cast<long>(static_cast<double>(since_start_.elapsed()) / kNanosecondsPerSecond * (1 / share - 1));
  if (!is_terminal_) return say(fmt::format("{:.0f}% done, {}:{:02} left", 100 * share, left / 60, left % 60));
  std::cerr << fmt::format("\r[{:<{}}] {:3.0f}%  {}:{:02} left\033[K", std::string(kBarWidth * done_ / total_, '#'),
                           kBarWidth, 100 * share, left / 60, left % 60);
  bar_is_shown_ = true;
}

}  // namespace navbench
