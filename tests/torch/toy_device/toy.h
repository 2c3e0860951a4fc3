// What the pretend device's parts share. `timeline.cpp` and `memory.cpp` need no header of torch's.
#pragma once
#include <array>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

namespace toy {

// Streams are numbered across the devices, and the first of each device is its default stream.
constexpr int DEVICES = 2, STREAMS = 16;

// `__init__.py` describes these two, and mirrors their fields.
struct Settings {
  double flops, memory_rate, link_rate, launch_seconds, kernel_seconds, segment_scale, dry;
  double capturing, workspace;
};
struct Counts {
  long kernels, reads, waits, readings, bytes_in, bytes_out, bytes_in_place, pinned, pins;
  long other_algorithms;
  double kernel_seconds, in_seconds, out_seconds;
};
extern "C" Settings toy_settings;
extern "C" Counts toy_counts;

extern std::recursive_mutex mutex;
using Lock = std::lock_guard<std::recursive_mutex>;

struct Span {
  char* begin;
  size_t size;
  bool overlaps(Span other) const {
    return begin < other.begin + other.size && other.begin < begin + size;
  }
};

// timeline.cpp

// A point in the queued work: how much of each stream lies before it, and its time on the clock.
struct Moment {
  std::array<long, DEVICES * STREAMS> queued{};
  double seconds = 0;
};
enum Engine { COMPUTE, IN, OUT };
struct Work {
  std::string name;
  int stream;
  Engine engine = COMPUTE;
  double seconds = 0;
  std::vector<Span> reads, writes;
};
void deliver(Span span);
void launch(const Work& work);
Moment record(int stream);
void wait(int stream, const Moment& moment);
bool is_done(const Moment& moment);
void synchronize(const Moment& moment);
void synchronize_device(int device);
bool is_in_use(Span span);
void open_context(int device);
bool has_context(int device);

// memory.cpp

struct OutOfMemory : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct Usage {
  long allocated, allocated_peak, freed, reserved, reserved_peak, split, retries, failures;
  long total = 80'000'000'000, outside;
  double fraction = 1;
};
extern "C" Usage toy_usage[DEVICES];
enum Place { DEVICE, PINNED, PAGEABLE };
Place place_of(const void* address);
void* allocate(int stream, size_t size);
void release(void* address);
void record_stream(void* address, int stream);
void empty_cache();
void* pin(size_t size);
void unpin(void* address);
void empty_host_cache();

// runtime.cpp

int current_stream(int device);

}  // namespace toy
