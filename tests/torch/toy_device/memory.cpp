// The caching allocator, the driver's memory behind it, and pinned memory, by CUDA's rules.
//
// The allocator takes segments from the driver and cuts blocks from them. A freed block serves its
// stream again at once, unless `record_stream` named another. Only a segment that is wholly free
// can go back to the driver, and doing that waits for the device.
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <list>
#include <map>
#include <set>
#include <tuple>

#include "toy.h"

namespace toy {

Usage toy_usage[DEVICES];

namespace {

constexpr size_t MB = 1 << 20, ALIGNMENT = 512;

struct Block {
  size_t size;
  char* segment;
  int stream;
  bool is_small, is_free = false;
  std::set<int> other_streams;
};
struct Retiring {
  char* address;
  std::vector<Moment> uses;
};
struct Pinned {
  size_t size;
  bool is_free;
};
using Key = std::tuple<int, bool, size_t, char*>;  // A stream, a pool, a size and an address.
struct Memory {
  std::map<char*, size_t> segments;
  std::map<char*, Block> blocks;
  std::set<Key> cached;
  std::list<Retiring> retiring;
  std::map<char*, Pinned> pinned;
};
Memory& memory = *new Memory;

size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }
size_t scaled(size_t size) { return round_up(size * toy_settings.segment_scale, ALIGNMENT); }
Key key(char* address, const Block& block) {
  return {block.stream, block.is_small, block.size, address};
}

char* map(size_t size) {
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* address = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, -1, 0);
  return address == MAP_FAILED ? nullptr : static_cast<char*>(address);
}

void mark(char* address, bool is_free) {
  Block& block = memory.blocks.at(address);
  block.is_free = is_free;
  if (is_free) memory.cached.insert(key(address, block));
  else memory.cached.erase(key(address, block));
  if (block.size < memory.segments.at(block.segment))
    toy_usage[block.stream / STREAMS].split += is_free ? block.size : -block.size;
}

void cache(char* address) {
  auto it = memory.blocks.find(address);
  auto joins = [&](auto other) {
    return other->second.is_free && other->second.segment == it->second.segment;
  };
  if (auto next = std::next(it); next != memory.blocks.end() && joins(next)) {
    mark(next->first, false);
    it->second.size += next->second.size;
    memory.blocks.erase(next);
  }
  if (it != memory.blocks.begin() && joins(std::prev(it))) {
    auto before = std::prev(it);
    mark(before->first, false);
    before->second.size += it->second.size;
    memory.blocks.erase(it);
    it = before;
  }
  mark(it->first, true);
}

void cache_retired() {
  if (toy_settings.capturing) return;
  memory.retiring.remove_if([](const Retiring& block) {
    if (!std::all_of(block.uses.begin(), block.uses.end(), is_done)) return false;
    cache(block.address);
    return true;
  });
}

void free_segments(int device) {
  if (!memory.retiring.empty()) synchronize_device(device);
  cache_retired();
  std::vector<char*> whole;
  for (auto [stream, is_small, size, address] : memory.cached)
    if (stream / STREAMS == device && size == memory.segments.at(memory.blocks.at(address).segment))
      whole.push_back(address);
  if (!whole.empty()) synchronize_device(device);
  for (char* address : whole) {
    size_t size = memory.segments.at(address);
    mark(address, false);
    memory.blocks.erase(address);
    memory.segments.erase(address);
    munmap(address, size);
    toy_usage[device].reserved -= size;
  }
}

char* take_cached(int stream, bool is_small, size_t size) {
  auto best = memory.cached.lower_bound({stream, is_small, size, nullptr});
  if (best == memory.cached.end() || get<0>(*best) != stream || get<1>(*best) != is_small)
    return nullptr;
  char* address = get<3>(*best);
  mark(address, false);
  return address;
}

char* take_segment(int stream, bool is_small, size_t size) {
  size = is_small                 ? scaled(2 * MB)
         : size < scaled(10 * MB) ? scaled(20 * MB)
                                  : round_up(size, scaled(2 * MB));
  Usage& usage = toy_usage[stream / STREAMS];
  long reserved = usage.reserved + size;
  if (reserved + usage.outside > usage.total || reserved > usage.fraction * usage.total)
    return nullptr;
  char* address = map(size);
  if (!address) return nullptr;
  memory.segments[address] = size;
  memory.blocks[address] = {size, address, stream, is_small};
  usage.reserved = reserved;
  usage.reserved_peak = std::max(usage.reserved_peak, reserved);
  return address;
}

}  // namespace

void* allocate(int stream, size_t requested) {
  Lock lock(mutex);
  int device = stream / STREAMS;
  open_context(device);
  cache_retired();
  Usage& usage = toy_usage[device];
  size_t size = round_up(requested, ALIGNMENT);
  bool is_small = size <= scaled(MB);
  char* address = take_cached(stream, is_small, size);
  if (!address) address = take_segment(stream, is_small, size);
  if (!address) {
    usage.retries++;
    free_segments(device);
    address = take_cached(stream, is_small, size);
  }
  if (!address) address = take_segment(stream, is_small, size);
  if (!address) {
    usage.failures++;
    throw OutOfMemory("CUDA out of memory. Tried to allocate " + std::to_string(requested) +
                      " bytes.");
  }
  Block& block = memory.blocks.at(address);
  if (size_t rest = block.size - size; rest > (is_small ? 0 : scaled(MB))) {
    block.size = size;
    memory.blocks[address + size] = {rest, block.segment, stream, is_small};
    mark(address + size, true);
  }
  usage.allocated += block.size;
  usage.allocated_peak = std::max(usage.allocated_peak, usage.allocated);
  return address;
}

void release(void* data) {
  Lock lock(mutex);
  char* address = static_cast<char*>(data);
  Block& block = memory.blocks.at(address);
  toy_usage[block.stream / STREAMS].allocated -= block.size;
  toy_usage[block.stream / STREAMS].freed += block.size;
  if (block.other_streams.empty()) return cache(address);
  auto& uses = memory.retiring.emplace_back(address).uses;
  for (int stream : block.other_streams) uses.push_back(record(stream));
  block.other_streams.clear();
}

void record_stream(void* address, int stream) {
  Lock lock(mutex);
  auto it = memory.blocks.find(static_cast<char*>(address));
  if (it != memory.blocks.end() && it->second.stream != stream)
    it->second.other_streams.insert(stream);
}

void empty_cache() {
  Lock lock(mutex);
  for (int device = 0; device < DEVICES; device++) free_segments(device);
}

// Each line has a block's device, segment, size, and whether it is free, in the order of addresses.
extern "C" const char* toy_blocks() {
  Lock lock(mutex);
  static std::string& lines = *new std::string;
  lines.clear();
  for (auto& [address, block] : memory.blocks)
    lines += std::to_string(block.stream / STREAMS) + " " + std::to_string(long(block.segment)) +
             " " + std::to_string(block.size) + " " + std::to_string(block.is_free) + "\n";
  return lines.c_str();
}

Place place_of(const void* data) {
  Lock lock(mutex);
  char* address = const_cast<char*>(static_cast<const char*>(data));
  if (auto it = memory.segments.upper_bound(address); it != memory.segments.begin())
    if (--it; address < it->first + it->second) return DEVICE;
  if (auto it = memory.pinned.upper_bound(address); it != memory.pinned.begin())
    if (--it; address < it->first + it->second.size) return PINNED;
  return PAGEABLE;
}

void* pin(size_t requested) {
  Lock lock(mutex);
  size_t size = std::bit_ceil(requested);
  for (auto& [address, block] : memory.pinned)
    if (block.is_free && block.size == size && !is_in_use({address, size})) {
      block.is_free = false;
      return address;
    }
  char* address = map(size);
  if (!address) throw std::runtime_error("CUDA error: out of memory");
  memory.pinned[address] = {size, false};
  toy_counts.pinned += size;
  toy_counts.pins++;
  return address;
}

void unpin(void* address) {
  Lock lock(mutex);
  memory.pinned.at(static_cast<char*>(address)).is_free = true;
}

void empty_host_cache() {
  Lock lock(mutex);
  std::erase_if(memory.pinned, [](const auto& entry) {
    auto [address, block] = entry;
    if (!block.is_free) return false;
    for (int device = 0; device < DEVICES; device++)
      if (has_context(device)) synchronize_device(device);
    munmap(address, block.size);
    toy_counts.pinned -= block.size;
    return true;
  });
}

}  // namespace toy
