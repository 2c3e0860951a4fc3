// Streams, events and the clock.
//
// Work is computed as soon as it is queued, and its time is only noted. What makes it asynchronous
// is the bookkeeping here: each stream knows how much of every other stream it has waited for. Two
// uses of the same bytes that nothing orders, one of them a write, are a race whatever the timing.
// A race is logged, and the results that could have gone wrong are overwritten with NaNs.
#include <algorithm>
#include <cstring>
#include <deque>
#include <list>

#include "toy.h"

namespace toy {

Settings toy_settings;
Counts toy_counts;
std::recursive_mutex mutex;

namespace {

constexpr size_t QUEUE_DEPTH = 1024;  // With this many launches pending, CUDA blocks the host.
constexpr size_t REMEMBERED = 20'000;
constexpr double POLL_SECONDS = 1e-6;

struct Queued {
  long number;
  Work work;
};
// A copy's result in pinned memory, which the host must not see before it has waited for the copy.
struct Delivery {
  int stream;
  long number;
  Span span;
  std::string bytes;
};
struct Timeline {
  Moment host, streams[DEVICES * STREAMS];
  std::deque<Queued> pending[DEVICES * STREAMS];
  std::deque<double> ends[DEVICES];
  double engines[DEVICES][3] = {};
  bool contexts[DEVICES] = {};
  std::list<Delivery> deliveries;
  std::string races;
};
Timeline& now = *new Timeline;  // Tensors are still freed while static objects are destroyed.

void merge(Moment& into, const Moment& other) {
  for (size_t i = 0; i < into.queued.size(); i++)
    into.queued[i] = std::max(into.queued[i], other.queued[i]);
  into.seconds = std::max(into.seconds, other.seconds);
}

bool overlap(const std::vector<Span>& some, const std::vector<Span>& others) {
  for (Span one : some)
    for (Span other : others)
      if (one.overlaps(other)) return true;
  return false;
}

template <class Test>
void deliver_if(Test is_due) {
  now.deliveries.remove_if([&](const Delivery& late) {
    if (!is_due(late)) return false;
    memcpy(late.span.begin, late.bytes.data(), late.span.size);
    return true;
  });
}

void report(const Work& later, const char* verb, const Work& earlier, const Work& spoilt) {
  now.races += later.name + " on stream " + std::to_string(later.stream % STREAMS) + verb +
               earlier.name + " on stream " + std::to_string(earlier.stream % STREAMS) + "\n";
  if (toy_settings.dry) return;
  for (Span span : spoilt.writes) {
    deliver(span);
    memset(span.begin, 0xFF, span.size);
  }
}

void find_races(const Work& work, const Moment& known) {
  for (int other = 0; other < DEVICES * STREAMS; other++) {
    auto& queue = now.pending[other];
    for (auto it = queue.rbegin(); it != queue.rend() && it->number > known.queued[other]; ++it) {
      const Work& earlier = it->work;
      if (overlap(work.reads, earlier.writes))
        report(work, " reads the unfinished result of ", earlier, work);
      else if (overlap(work.writes, earlier.writes))
        report(work, " overwrites the unfinished result of ", earlier, work);
      else if (overlap(work.writes, earlier.reads))
        report(work, " overwrites the input of the unfinished ", earlier, earlier);
    }
  }
}

void learn(const Moment& moment) {
  if (toy_settings.capturing)
    throw std::runtime_error("CUDA error: operation not permitted when stream is capturing");
  merge(now.host, moment);
  for (int i = 0; i < DEVICES * STREAMS; i++)
    while (!now.pending[i].empty() && now.pending[i].front().number <= now.host.queued[i])
      now.pending[i].pop_front();
  deliver_if([](const Delivery& late) { return late.number <= now.host.queued[late.stream]; });
}

}  // namespace

void deliver(Span span) {
  Lock lock(mutex);
  deliver_if([&](const Delivery& late) { return late.span.overlaps(span); });
}

void launch(const Work& work) {
  Lock lock(mutex);
  int device = work.stream / STREAMS;
  open_context(device);
  auto& ends = now.ends[device];
  now.host.seconds += toy_settings.launch_seconds;
  if (ends.size() == QUEUE_DEPTH) {
    now.host.seconds = std::max(now.host.seconds, ends.front());
    ends.pop_front();
  }
  Moment& stream = now.streams[work.stream];
  merge(stream, now.host);
  find_races(work, stream);

  double& engine = now.engines[device][work.engine];
  engine = stream.seconds = std::max(engine, stream.seconds) + work.seconds;
  ends.push_back(engine);
  double* busy[] = {&toy_counts.kernel_seconds, &toy_counts.in_seconds, &toy_counts.out_seconds};
  *busy[work.engine] += work.seconds;

  long number = ++stream.queued[work.stream];
  auto& queue = now.pending[work.stream];
  queue.push_back({number, work});
  if (queue.size() > REMEMBERED) queue.pop_front();
  if (work.engine != OUT || toy_settings.dry) return;
  for (Span span : work.writes) {
    now.deliveries.push_back({work.stream, number, span, std::string(span.begin, span.size)});
    memset(span.begin, 0xFF, span.size);
  }
}

Moment record(int stream) {
  Lock lock(mutex);
  merge(now.streams[stream], now.host);
  return now.streams[stream];
}

void wait(int stream, const Moment& moment) {
  Lock lock(mutex);
  merge(now.streams[stream], moment);
}

bool is_done(const Moment& moment) {
  Lock lock(mutex);
  now.host.seconds += POLL_SECONDS;
  bool done = moment.seconds <= now.host.seconds;
  learn(done ? moment : Moment());
  return done;
}

void synchronize(const Moment& moment) {
  Lock lock(mutex);
  learn(moment);
  toy_counts.waits++;
}

void synchronize_device(int device) {
  Lock lock(mutex);
  Moment all;
  for (int i = 0; i < STREAMS; i++) merge(all, now.streams[device * STREAMS + i]);
  synchronize(all);
}

bool is_in_use(Span span) {
  Lock lock(mutex);
  for (auto& queue : now.pending)
    for (auto& [number, work] : queue)
      if (overlap({span}, work.reads) || overlap({span}, work.writes)) return true;
  return false;
}

void open_context(int device) { now.contexts[device] = true; }
bool has_context(int device) { return now.contexts[device]; }

extern "C" {
bool toy_has_context(int device) { return has_context(device); }
double toy_host_seconds() { return now.host.seconds; }
double toy_device_seconds() {
  Lock lock(mutex);
  Moment all = now.host;
  for (auto& stream : now.streams) merge(all, stream);
  return all.seconds;
}
const char* toy_take_races() {
  Lock lock(mutex);
  static std::string& taken = *new std::string;
  taken = std::move(now.races);
  now.races.clear();
  return taken.c_str();
}
}

}  // namespace toy
