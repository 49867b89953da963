#include "lab/execute/worker.hpp"

#include <system_error>

#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "lab/results/csv_rows.hpp"

namespace navbench {
namespace {

[[noreturn]] void fail_to_start() { throw std::system_error(errno, std::generic_category(), "cannot start a process"); }

std::shared_ptr<Activity> share_activity() {
  void* const page = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) fail_to_start();
  return {new (page) Activity, [](Activity* activity) { munmap(activity, sizeof(Activity)); }};
}

// A line of JSON, and then the rows as a journal has them.
std::string pack_batch(const Batch& batch, std::span<const std::string> counters) {
  Json about{{"indexes", batch.indexes}, {"calibration_ns", batch.calibration_ns}};
  about.update(batch.notes.to_json());
  return dump(about) + '\n' + format_csv_header(counters, true) + format_csv_rows(batch.rows, counters, true);
}

Batch unpack_batch(Batch::Key key, const std::string& text) {
  const std::size_t first_line = text.find('\n') + 1;
  const Json about = Json::parse(text.substr(0, first_line));
  Batch batch{key, {}, about["indexes"], about["calibration_ns"], TimingNotes::from(about)};
  read_csv_rows({"a worker's rows", text.substr(first_line)}, [&](const Row& row) { batch.rows.push_back(row); });
  return batch;
}

}  // namespace

// One end of a connection that carries whole messages.
class Worker::Channel {
 public:
  enum class Kind : std::uint64_t { part, dismissal, notice, progress, batch, error, out_of_memory };
  struct Message {
    Kind kind;
    std::array<std::size_t, 2> numbers{};
    std::string text = {};
  };

  explicit Channel(int socket) : socket_(socket) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() { close(socket_); }

  // If the other end has died, that is noticed elsewhere.
  void send(const Message& message) const {
    const Header header{message.kind, message.numbers, message.text.size()};
    const std::string bytes = std::string(reinterpret_cast<const char*>(&header), sizeof header) + message.text;
    for (std::size_t sent = 0; sent < bytes.size();) {
      const ssize_t count = ::send(socket_, bytes.data() + sent, bytes.size() - sent, MSG_NOSIGNAL);
      if (count < 0 && errno != EINTR) return;
      sent += std::max<ssize_t>(count, 0);
    }
  }

  // Nothing where no more bytes come for so long, or the other end has closed.
  std::optional<Message> receive(int milliseconds) {
    while (true) {
      if (auto message = take_whole_message()) return message;
      pollfd wanted{socket_, POLLIN, 0};
      std::array<char, 1 << 16> bytes;
      const ssize_t count = poll(&wanted, 1, milliseconds) > 0 ? read(socket_, bytes.data(), bytes.size()) : 0;
      if (count <= 0) return std::nullopt;
      received_.append(bytes.data(), count);
    }
  }

 private:
  struct Header {
    Kind kind;
    std::array<std::size_t, 2> numbers;
    std::size_t text_size;
  };

  std::optional<Message> take_whole_message() {
    Header header{};
    if (received_.copy(reinterpret_cast<char*>(&header), sizeof header) < sizeof header ||
        received_.size() - sizeof header < header.text_size)
      return std::nullopt;
    Message message{header.kind, header.numbers, received_.substr(sizeof header, header.text_size)};
    received_.erase(0, sizeof header + header.text_size);
    return message;
  }

  int socket_;
  std::string received_;
};

Worker::Worker(const TimingOptions& options, RunContext context, const MakeMeasurePart& make)
    : options_(options), context_(std::move(context)), activity_(share_activity()) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail_to_start();
  channel_ = std::make_unique<Channel>(ends[0]);
  Channel far_end(ends[1]);
  process_.emplace([&] {
    channel_.reset();
    serve(far_end, make);
  });
}

// It gets a moment to let its plug-ins clean up.
Worker::~Worker() {
  constexpr double kSecondsToFinish = 2;
  if (!is_idle_) return;
  channel_->send({Channel::Kind::dismissal});
  process_->wait_for_end(kSecondsToFinish);
}

void Worker::serve(Channel& channel, const MakeMeasurePart& make) {
  using Kind = Channel::Kind;
  RunContext context{[&](const std::string& remark) {
                       channel.send({Kind::notice, {}, remark});
                     },
                     [&](std::size_t answers) {
                       channel.send({Kind::progress, {answers}});
                     },
                     {},
                     context_.attempt};
  context.attempt.activity = activity_.get();
  activity_->set_thread(this_thread_id());
  try {
    const MeasurePart measure_part = make(context);
    for (auto order = channel.receive(-1); order && order->kind == Kind::part; order = channel.receive(-1)) {
      channel.send({Kind::batch,
                    {},
                    pack_batch(measure_part({order->numbers[0], order->numbers[1]}), options_.counter_names())});
    }
  } catch (const std::bad_alloc&) {
    channel.send({Kind::out_of_memory});
  } catch (const std::exception& error) {
    channel.send({Kind::error, {}, error.what()});
  }
}

// In seconds.
double Worker::patience_with(const Call& call) const {
  constexpr double kGraceSeconds = 1;
  if (call.stage == Stage::none || call.stage == Stage::optimum || call.entry >= options_.entry_count())
    return kInfinity;
  const Spec& spec = options_.spec_of(call.entry);
  const bool is_query = call.stage == Stage::query;
  const double declared =
      spec.algorithm().origin == Origin::plugin ? spec.settings().real(is_query ? "wait" : "prepare") : kInfinity;
  if (!is_query || options_.limit_per_query == kNoTimeLimit) return declared;
  return std::min(declared, static_cast<double>(options_.limit_per_query) / kNanosecondsPerSecond + kGraceSeconds);
}

Worker::Death Worker::death(Status status, const std::string& cause) const {
  return {make_failure(activity_->call(), status, cause), {.scenario = activity_->scenario(), .map = activity_->map()}};
}

std::variant<Batch, Worker::Death> Worker::measure(Batch::Key key) {
  using Kind = Channel::Kind;
  constexpr int kMillisecondsBetweenLooks = 100;
  is_idle_ = false;
  channel_->send({Kind::part, {key.scenario, key.part}});
  std::uint64_t serial = activity_->serial();
  Nanoseconds waited = 0;  // for a core, when the call began
  for (Stopwatch same_call;; context_.throw_if_stopped()) {
    const bool has_ended = process_->wait_for_end(0);
    if (const auto message = channel_->receive(has_ended ? 0 : kMillisecondsBetweenLooks)) {
      if (message->kind == Kind::notice) context_.notify(message->text);
      if (message->kind == Kind::progress) context_.progress(message->numbers[0]);
      if (message->kind == Kind::error) throw InputError(message->text);
      if (message->kind == Kind::out_of_memory) throw std::bad_alloc();
      is_idle_ = message->kind == Kind::batch;
      if (is_idle_) return unpack_batch(key, message->text);
    } else if (has_ended) {
      return death(Status::wrong, process_->fault().empty() ? "ended the process" : process_->fault());
    }
    if (const std::uint64_t now = activity_->serial(); std::exchange(serial, now) != now) {
      same_call = Stopwatch();
      waited = time_waiting_for_core(activity_->thread());
    }
    const double patience = patience_with(activity_->call());
    const auto exceeds_patience = [&](Nanoseconds time) {
      return static_cast<double>(time) > patience * kNanosecondsPerSecond;
    };
    if (exceeds_patience(same_call.elapsed()) &&
        exceeds_patience(same_call.elapsed() - (time_waiting_for_core(activity_->thread()) - waited)) &&
        activity_->serial() == serial)
      return death(Status::limit, fmt::format("{} for {:g} s", kHung, patience));
  }
}

}  // namespace navbench
