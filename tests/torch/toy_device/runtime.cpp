// What torch asks of a backend beside kernels: allocators, streams, events and generators.
#include <ATen/EmptyTensor.h>
#include <ATen/core/CachingHostAllocator.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <c10/core/CachingDeviceAllocator.h>
#include <c10/core/DeviceGuard.h>

#include "toy.h"

namespace toy {
namespace {

using c10::Device, c10::DeviceIndex, c10::Stream;
constexpr auto KIND = c10::DeviceType::PrivateUse1;

thread_local DeviceIndex current = 0;
thread_local int current_streams[DEVICES] = {};

DeviceIndex resolve(DeviceIndex index) {
  TORCH_CHECK(index < DEVICES, "CUDA error: invalid device ordinal");
  return index < 0 ? current : index;
}
int number(const Stream& stream) { return resolve(stream.device_index()) * STREAMS + stream.id(); }
Stream stream_of(Device device, int id) {
  return Stream(Stream::UNSAFE, Device(KIND, resolve(device.index())), id);
}

struct DeviceAllocator : c10::DeviceAllocator {
  c10::DataPtr allocate(size_t size) override {
    try {
      void* address = size ? toy::allocate(current_stream(current), size) : nullptr;
      return {address, address, release, Device(KIND, current)};
    } catch (const OutOfMemory& error) {
      TORCH_CHECK_WITH(OutOfMemoryError, false, error.what());
    }
  }
  void copy_data(void* to, const void* from, size_t size) const override {
    Span source{(char*)from, size}, target{(char*)to, size};
    deliver(source);
    if (!toy_settings.dry) memcpy(to, from, size);
    double seconds = 2 * size / toy_settings.memory_rate;
    launch({"memcpy", current_stream(current), COMPUTE, seconds, {source}, {target}});
  }
  bool initialized() override { return true; }
  void emptyCache(c10::MempoolId_t) override { empty_cache(); }
  void recordStream(const c10::DataPtr& data, Stream stream) override {
    record_stream(data.get(), number(stream));
  }
  c10::CachingDeviceAllocator::DeviceStats getDeviceStats(DeviceIndex index) override {
    const Usage& usage = toy_usage[resolve(index)];
    c10::CachingDeviceAllocator::DeviceStats stats;
    stats.allocated_bytes[0] = {usage.allocated, usage.allocated_peak, 0, usage.freed};
    stats.reserved_bytes[0] = {usage.reserved, usage.reserved_peak};
    stats.inactive_split_bytes[0].current = usage.split;
    stats.num_alloc_retries = usage.retries;
    stats.num_ooms = usage.failures;
    return stats;
  }
  void resetAccumulatedStats(DeviceIndex) override {}
  void resetPeakStats(DeviceIndex index) override {
    Usage& usage = toy_usage[resolve(index)];
    usage.allocated_peak = usage.allocated;
    usage.reserved_peak = usage.reserved;
  }
  std::pair<size_t, size_t> getMemoryInfo(DeviceIndex index) override {
    const Usage& usage = toy_usage[resolve(index)];
    open_context(resolve(index));
    toy_counts.readings++;
    return {std::max(0L, usage.total - usage.reserved - usage.outside), usage.total};
  }
} device_allocator;

struct PinnedAllocator : at::HostAllocator {
  c10::DataPtr allocate(size_t size) override {
    // CUDA pins under the current device's context, or under another that exists already.
    if (!has_context(0) && !has_context(1)) open_context(current);
    void* address = size ? pin(size) : nullptr;
    return {address, address, unpin, c10::kCPU};
  }
  void copy_data(void* to, const void* from, size_t size) const override { memcpy(to, from, size); }
  bool record_event(void*, void*, Stream) override { return true; }
  void empty_cache() override { empty_host_cache(); }
  at::HostStats get_stats() override { return {}; }
  void reset_accumulated_stats() override {}
  void reset_peak_stats() override {}
} pinned_allocator;

// As on CUDA, choosing a device makes a context on it, and going back to the earlier one does not.
struct Guard : c10::impl::DeviceGuardImplInterface {
  c10::DeviceType type() const override { return KIND; }
  DeviceIndex deviceCount() const noexcept override { return DEVICES; }
  Device getDevice() const override { return {KIND, current}; }
  void setDevice(Device device) const override { open_context(current = resolve(device.index())); }
  void uncheckedSetDevice(Device device) const noexcept override {
    current = resolve(device.index());
  }
  Device exchangeDevice(Device device) const override {
    Device before = getDevice();
    setDevice(device);
    return before;
  }

  Stream getStream(Device device) const override {
    return stream_of(device, current_streams[resolve(device.index())]);
  }
  Stream getDefaultStream(Device device) const override { return stream_of(device, 0); }
  Stream getStreamFromGlobalPool(Device device, bool) const override {
    return getNewStream(device, 0);
  }
  Stream getNewStream(Device device, int) const override {
    static std::atomic<int> made[DEVICES];
    return stream_of(device, 1 + made[resolve(device.index())]++ % (STREAMS - 1));
  }
  Stream exchangeStream(Stream stream) const override {
    Stream before = getStream(stream.device());
    current_streams[before.device_index()] = stream.id();
    return before;
  }
  bool queryStream(const Stream& stream) const override {
    return is_done(toy::record(number(stream)));
  }
  void synchronizeStream(const Stream& stream) const override {
    synchronize(toy::record(number(stream)));
  }
  void synchronizeDevice(DeviceIndex index) const override {
    open_context(resolve(index));
    synchronize_device(resolve(index));
  }
  bool isStreamCapturing(const Stream&) const override { return toy_settings.capturing; }
  void recordDataPtrOnStream(const c10::DataPtr& data, const Stream& stream) const override {
    record_stream(data.get(), number(stream));
  }

  // CUDA's `record` and `block` choose the stream's device, and then choose the earlier one again.
  void record(void** event, const Stream& stream, DeviceIndex, c10::EventFlag) const override {
    open_context(current);
    if (!*event) *event = new Moment;
    *static_cast<Moment*>(*event) = toy::record(number(stream));
  }
  void block(void* event, const Stream& stream) const override {
    open_context(current);
    if (event) wait(number(stream), *static_cast<Moment*>(event));
  }
  bool queryEvent(void* event) const override {
    return !event || is_done(*static_cast<Moment*>(event));
  }
  void synchronizeEvent(void* event) const override {
    if (event) synchronize(*static_cast<Moment*>(event));
  }
  double elapsedTime(void* first, void* second, DeviceIndex) const override {
    TORCH_CHECK(queryEvent(first) && queryEvent(second), "CUDA error: device not ready");
    return 1e3 * (static_cast<Moment*>(second)->seconds - static_cast<Moment*>(first)->seconds);
  }
  void destroyEvent(void* event, DeviceIndex) const noexcept override {
    delete static_cast<Moment*>(event);
  }
};
C10_REGISTER_GUARD_IMPL(PrivateUse1, Guard);

// Its state is a seed and an offset, as Philox's is. Each kernel that draws moves the offset on.
struct Generator : c10::GeneratorImpl {
  uint64_t state[2] = {c10::default_rng_seed_val, 0};

  explicit Generator(DeviceIndex index)
      : GeneratorImpl(Device(KIND, index), c10::DispatchKeySet(c10::DispatchKey::PrivateUse1)) {}
  void set_current_seed(uint64_t seed) override { state[0] = seed, state[1] = 0; }
  uint64_t current_seed() const override { return state[0]; }
  void set_offset(uint64_t offset) override { state[1] = offset; }
  uint64_t get_offset() const override { return state[1]; }
  uint64_t seed() override {
    set_current_seed(c10::detail::getNonDeterministicRandom());
    return state[0];
  }
  void set_state(const c10::TensorImpl& bytes) override {
    TORCH_CHECK(bytes.numel() == sizeof state, "RNG state is wrong size");
    memcpy(state, bytes.data(), sizeof state);
  }
  c10::intrusive_ptr<c10::TensorImpl> get_state() const override {
    at::TensorBase bytes = at::detail::empty_cpu({sizeof state}, c10::kByte);
    memcpy(bytes.data_ptr(), state, sizeof state);
    return bytes.getIntrusivePtr();
  }
  Generator* clone_impl() const override {
    auto* copy = new Generator(device_.index());
    memcpy(copy->state, state, sizeof state);
    return copy;
  }
};
const at::Generator* const generators =
    new at::Generator[DEVICES]{at::make_generator<Generator>(0), at::make_generator<Generator>(1)};

struct Hooks : at::PrivateUse1HooksInterface {
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasPrimaryContext(DeviceIndex index) const override { return has_context(resolve(index)); }
  DeviceIndex deviceCount() const override { return DEVICES; }
  bool isPinnedPtr(const void* address) const override { return place_of(address) == PINNED; }
  c10::Allocator* getPinnedMemoryAllocator() const override { return &pinned_allocator; }
  const at::Generator& getDefaultGenerator(DeviceIndex index) const override {
    return generators[resolve(index)];
  }
  at::Generator getNewGenerator(DeviceIndex index) const override {
    return at::make_generator<Generator>(resolve(index));
  }
  void resizePrivateUse1Bytes(const c10::Storage& storage, size_t size) const override {
    TORCH_CHECK(storage.resizable(), "Trying to resize storage that is not resizable");
    c10::DeviceGuard guard(storage.device());
    c10::DataPtr fresh = device_allocator.allocate(size);
    if (size_t kept = std::min(size, storage.nbytes()))
      device_allocator.copy_data(fresh.get(), storage.data(), kept);
    storage.set_data_ptr_noswap(std::move(fresh));
    storage.set_nbytes(size);
  }
};

[[maybe_unused]] const bool is_registered = [] {
  c10::SetAllocator(KIND, &device_allocator);
  at::setHostAllocator(KIND, &pinned_allocator);
  at::RegisterPrivateUse1HooksInterface(new Hooks);
  return true;
}();

}  // namespace

int current_stream(int device) { return device * STREAMS + current_streams[device]; }

// Python has no call that gives it another backend's default generator.
extern "C" uint64_t* toy_generator_state(int index) {
  return generators[index].get<Generator>()->state;
}

}  // namespace toy
