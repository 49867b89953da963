#include "front/cli/stop_signals.hpp"

#include <csignal>
#include <initializer_list>

#include <pthread.h>

namespace navbench {
namespace {

// Tells the waiting thread to end. A blocked signal that is ignored by default may be discarded, so it is not one of
// those.
constexpr int kDismissal = SIGUSR2;

sigset_t awaited_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, kDismissal}) sigaddset(&signals, number);
  return signals;
}

}  // namespace

StopOnSignal::StopOnSignal() {
  const sigset_t signals = awaited_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A shell starts background jobs with SIGINT ignored, and some systems then discard it though it is blocked.
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
  waiter_ = std::thread([this] { wait_for_signals(); });
}

StopOnSignal::~StopOnSignal() {
  pthread_kill(waiter_.native_handle(), kDismissal);
  waiter_.join();
  const sigset_t signals = awaited_signals();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

void StopOnSignal::wait_for_signals() {
  const sigset_t signals = awaited_signals();
  for (int number = 0; sigwait(&signals, &number) == 0 && number != kDismissal;) {
    if (source_.request_stop()) continue;
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(number);
  }
}

}  // namespace navbench
