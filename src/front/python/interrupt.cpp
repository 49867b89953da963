#include "front/python/interrupt.hpp"

#include <atomic>
#include <condition_variable>
#include <csignal>

#include "core/base/error.hpp"

namespace navbench {
namespace {

namespace py = pybind11;

// Python handles a signal only between its own instructions, so one that comes during our work is counted here first.
std::atomic<unsigned> interrupts = 0;
struct sigaction pythons_handler {};

void count_interrupt(int number) {
  ++interrupts;
  pythons_handler.sa_handler(number);
}

// Made and destroyed under the interpreter's lock. It has no effect on any thread but the main one, as in Python.
class CountInterrupts {
 public:
  CountInterrupts() {
    const py::module_ threading = py::module_::import("threading");
    struct sigaction action {};
    sigaction(SIGINT, nullptr, &action);
    is_counting_ = threading.attr("current_thread")().is(threading.attr("main_thread")()) &&
                   action.sa_handler != SIG_IGN && action.sa_handler != SIG_DFL &&
                   action.sa_handler != count_interrupt && (action.sa_flags & SA_SIGINFO) == 0;
    if (!is_counting_) return;
    action.sa_handler = count_interrupt;
    sigaction(SIGINT, &action, &pythons_handler);
  }
  CountInterrupts(const CountInterrupts&) = delete;
  CountInterrupts& operator=(const CountInterrupts&) = delete;
  ~CountInterrupts() {
    if (is_counting_) sigaction(SIGINT, &pythons_handler, nullptr);
  }

  bool has_come() const { return is_counting_ && interrupts != before_; }

 private:
  bool is_counting_;
  unsigned before_ = interrupts;
};

// A pending KeyboardInterrupt is taken here, or it would swallow the notice. The stop raises it again.
void log_notice(const std::string& remark) {
  const py::gil_scoped_acquire lock;
  if (PyErr_CheckSignals() != 0) PyErr_Clear();
  const auto text = py::bytes(remark).attr("decode")("utf-8", "replace");
  py::module_::import("logging").attr("getLogger")("navbench").attr("warning")("navbench: %s", text);
}

}  // namespace

std::jthread start_watching(std::function<void()> look) {
  return std::jthread([look = std::move(look)](const std::stop_token& done) {
    std::mutex unshared;
    std::unique_lock lock(unshared);
    std::condition_variable_any alarm;
    while (!alarm.wait_for(lock, done, std::chrono::milliseconds(50), [&] { return done.stop_requested(); })) look();
  });
}

void run_interruptibly(const std::function<void(const BuildMonitor&)>& work) {
  const CountInterrupts counted;
  std::stop_source source;
  bool is_interrupted = false;
  try {
    const py::gil_scoped_release unlocked;
    const std::jthread watcher = start_watching([&] {
      if (counted.has_come()) source.request_stop();
    });
    work({source.get_token(), log_notice});
  } catch (const Interrupted&) {
    is_interrupted = true;
  }
  if (!is_interrupted && !counted.has_come()) return;
  if (PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
  throw py::error_already_set();
}

}  // namespace navbench
