// Every operator runs the CPU's kernel on the device's own bytes, and is then put on the timeline.
// Nothing here holds the mutex, since counting a reference to a tensor can need Python's lock.
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <ATen/native/transformers/attention.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/view_native.h>
#include <c10/core/CPUAllocator.h>
#include <c10/core/DeviceGuard.h>
#include <torch/library.h>

#include "toy.h"

namespace toy {
namespace {

using at::Tensor, c10::IntArrayRef, c10::IValue, std::optional;
using Stack = torch::jit::Stack;
constexpr auto KIND = c10::DeviceType::PrivateUse1;
const c10::DispatchKeySet KEYS(c10::DispatchKey::PrivateUse1);

bool is_ours(const Tensor& x) { return x.defined() && x.is_privateuseone(); }
bool has(const std::string& name, const char* word) { return name.find(word) != name.npos; }

Span span_of(const Tensor& x) {
  if (!x.numel()) return {nullptr, 0};
  char* begin = (char*)x.storage().data() + x.storage_offset() * x.itemsize();
  return {begin, at::detail::computeStorageNbytes(x.sizes(), x.strides(), x.itemsize())};
}

Tensor view_like(const Tensor& x, c10::Storage storage, c10::DispatchKey key) {
  Tensor view = at::detail::make_tensor<c10::TensorImpl>(std::move(storage), key, x.dtype());
  view.unsafeGetTensorImpl()->set_sizes_and_strides(x.sizes(), x.strides(), x.storage_offset());
  view._set_conj(x.is_conj());
  view._set_neg(x.is_neg());
  return view;
}

// The same bytes as the CPU's kernels want them. In a dry run they get no bytes, only shapes.
c10::Storage host_storage(const c10::Storage& storage) {
  c10::Device device(toy_settings.dry ? c10::kMeta : c10::kCPU);
  c10::DataPtr data(toy_settings.dry ? nullptr : const_cast<void*>(storage.data()), device);
  return {{}, storage.nbytes(), std::move(data), c10::GetAllocator(device.type()), true};
}
c10::DispatchKey host_key() {
  return toy_settings.dry ? c10::DispatchKey::Meta : c10::DispatchKey::CPU;
}
Tensor on_host(const Tensor& x) {
  if (!is_ours(x)) return x;
  return view_like(x, host_storage(x.storage()), host_key());
}

// Tells whether the tensor lies in pinned memory. Memory that the driver does not know is an error.
bool reach(const Tensor& x) {
  Span span = span_of(x);
  if (!span.size) return false;
  Place place = place_of(span.begin);
  TORCH_CHECK(!is_ours(x) || place != PAGEABLE, "CUDA error: an illegal memory access");
  if (place == PINNED) deliver(span);
  return place == PINNED;
}

void fill(const Tensor& target, const Tensor& source) {
  if (!toy_settings.dry && target.numel()) on_host(target).copy_(on_host(source));
}

// Making and reshaping tensors.

Tensor empty(IntArrayRef size, optional<at::ScalarType> dtype, optional<at::Layout>,
             optional<at::Device> device, optional<bool>, optional<at::MemoryFormat> format) {
  c10::OptionalDeviceGuard guard(device);
  auto type = c10::dtype_or_default(dtype);
  return at::detail::empty_generic(size, c10::GetAllocator(KIND), KEYS, type, format);
}

Tensor empty_strided(IntArrayRef size, IntArrayRef stride, optional<at::ScalarType> dtype,
                     optional<at::Layout>, optional<at::Device> device, optional<bool>) {
  c10::OptionalDeviceGuard guard(device);
  auto type = c10::dtype_or_default(dtype);
  return at::detail::empty_strided_generic(size, stride, c10::GetAllocator(KIND), KEYS, type);
}

void grow(const Tensor& x) {
  auto size = at::detail::computeStorageNbytes(x.sizes(), x.strides(), x.itemsize(),
                                               x.storage_offset());
  if (x.numel() && size > x.storage().nbytes())
    at::detail::getPrivateUse1Hooks().resizePrivateUse1Bytes(x.storage(), size);
}

const Tensor& resize(const Tensor& x, IntArrayRef size, optional<at::MemoryFormat> format) {
  if (x.sizes() != size) {
    Tensor grown = view_like(x, x.storage(), c10::DispatchKey::PrivateUse1);
    grown.unsafeGetTensorImpl()->set_sizes_contiguous(size);
    grow(grown);  // If this fails, `x` is as it was.
    x.unsafeGetTensorImpl()->set_sizes_contiguous(size);
  }
  if (format) x.unsafeGetTensorImpl()->empty_tensor_restride(*format);
  return x;
}

Tensor& set_view(Tensor& x, at::Storage storage, int64_t offset, IntArrayRef size,
                 IntArrayRef stride) {
  TORCH_CHECK(storage.device() == x.device(), "Attempted to set the storage of a tensor on device ",
              x.device(), " to a storage on different device ", storage.device());
  auto* impl = x.unsafeGetTensorImpl();
  impl->set_storage_keep_dtype(storage);
  impl->set_storage_offset(offset);
  if (stride.empty()) impl->set_sizes_contiguous(size);
  else impl->set_sizes_and_strides(size, stride);
  grow(x);
  return x;
}
Tensor& set_storage(Tensor& x, at::Storage storage) {
  return set_view(x, storage, 0, {int64_t(storage.nbytes() / x.itemsize())}, {});
}
Tensor& set_tensor(Tensor& x, const Tensor& other) {
  if (x.is_same(other)) return x;
  return set_view(x, other.storage(), other.storage_offset(), other.sizes(), other.strides());
}
Tensor& set_empty(Tensor& x) {
  return set_tensor(x, empty({0}, x.scalar_type(), {}, x.device(), {}, {}));
}
bool is_set_to(const Tensor& x, const Tensor& y) {
  return x.is_alias_of(y) && x.storage_offset() == y.storage_offset() && x.sizes() == y.sizes() &&
         x.strides() == y.strides();
}
Tensor as_strided(const Tensor& x, IntArrayRef size, IntArrayRef stride, optional<int64_t> offset) {
  return at::native::as_strided_tensorimpl(x, size, stride, offset);
}
void record_use(Tensor& x, c10::Stream stream) {
  c10::impl::getDeviceGuardImpl(KIND)->recordDataPtrOnStream(x.storage().data_ptr(), stream);
}

// Copies.

Tensor& copy(Tensor& target, const Tensor& source, bool non_blocking) {
  if (!target.numel()) return target;
  Work work{"copy_", current_stream((is_ours(source) ? source : target).get_device())};
  bool from_pinned = reach(source), to_pinned = reach(target);
  bool from_host = from_pinned || !is_ours(source), to_host = to_pinned || !is_ours(target);
  if (is_ours(target)) target.storage().mutable_data();
  fill(target, source);
  long size = target.nbytes();
  work.engine = to_host ? OUT : from_host ? IN : COMPUTE;
  work.seconds = toy_settings.kernel_seconds +
                 size / (work.engine == COMPUTE ? toy_settings.memory_rate / 2
                                                : toy_settings.link_rate);
  toy_counts.bytes_in += from_host * size;
  toy_counts.bytes_out += to_host * size;
  if (from_pinned || is_ours(source)) work.reads = {span_of(source)};
  if (to_pinned || is_ours(target)) work.writes = {span_of(target)};
  launch(work);
  bool is_pageable = work.reads.empty() || work.writes.empty();
  if (is_pageable || (!non_blocking && is_ours(source) != is_ours(target)))
    synchronize(record(work.stream));
  return target;
}

at::Scalar item(const Tensor& x) {
  toy_counts.reads++;
  Tensor value = at::detail::empty_cpu(x.sizes(), x.scalar_type());
  memset(value.data_ptr(), 0, value.nbytes());
  return copy(value, x, false).item();
}

// All other operators.

template <class Change>
void change_tensors(IValue& value, Change change) {
  if (value.isTensor()) {
    value = change(value.toTensor());
  } else if (value.isTensorList() || value.isOptionalTensorList()) {
    auto list = value.toList().copy();
    for (size_t i = 0; i < list.size(); i++)
      if (list.get(i).isTensor()) list.set(i, change(list.get(i).toTensor()));
    value = list;
  }
}

double operations(const std::string& name, const std::vector<Tensor>& in, const Tensor& out) {
  if (name == "aten::mm" || name == "aten::bmm") return 2.0 * out.numel() * in[0].size(-1);
  if (name == "aten::addmm" || name == "aten::baddbmm") return 2.0 * out.numel() * in[1].size(-1);
  if (name == "aten::convolution") return 2.0 * out.numel() * in[1].numel() / in[1].size(0);
  if (name == "aten::convolution_backward")
    return 4.0 * in[0].numel() * in[2].numel() / in[2].size(0);
  if (has(name, "flash_attention")) {
    bool is_backward = has(name, "backward");
    return (is_backward ? 10.0 : 4.0) * in[is_backward].numel() * in[is_backward + 1].size(-2);
  }
  return 0;
}

// While this lives, the CPU's default generator gives the draws of a device's generator.
struct Drawing {
  at::Generator generator;
  at::CPUGeneratorImpl* cpu = at::detail::getDefaultCPUGenerator().get<at::CPUGeneratorImpl>();
  std::shared_ptr<at::CPUGeneratorImpl> before = cpu->clone();

  explicit Drawing(at::Generator given) : generator(given) {
    uint64_t mixed = (generator.current_seed() * 0x9E3779B97F4A7C15 + generator.get_offset() + 1) *
                     0xBF58476D1CE4E5B9;
    cpu->set_current_seed(mixed >> 32);
  }
  ~Drawing() {
    cpu->set_engine(before->engine());
    cpu->set_next_float_normal_sample(before->next_float_normal_sample());
    cpu->set_next_double_normal_sample(before->next_double_normal_sample());
  }
};

class Call {
 public:
  Call(const c10::OperatorHandle& op, Stack* stack) : op(op), stack(stack), name(op.schema().name()) {}

  void run() {
    move_arguments();
    c10::DeviceGuard guard(*device);
    optional<Drawing> drawing;
    if (op.hasTag(at::Tag::nondeterministic_seeded))
      drawing.emplace(generator.value_or(
          at::detail::getPrivateUse1Hooks().getDefaultGenerator(device->index())));
    // CUDA allocates results before it computes, so running out of memory leaves all as it was.
    std::vector<std::pair<Tensor, Tensor>> earlier;
    for (auto& operand : operands)
      if (operand.is_written && makes_results() && !toy_settings.dry)
        earlier.emplace_back(operand.host, operand.host.clone());
    op.redispatchBoxed(c10::DispatchKeySet(host_key()), stack);
    try {
      move_results();
    } catch (const c10::OutOfMemoryError&) {
      for (auto& [written, values] : earlier) written.copy_(values);
      throw;
    }
    if (drawing) drawing->generator.set_offset(drawing->generator.get_offset() + 4);
    queue();
  }

 private:
  struct Operand {
    Tensor ours, host;
    bool is_written, is_read;
  };
  const c10::OperatorHandle& op;
  Stack* stack;
  std::string name;
  optional<c10::Device> device;
  optional<at::Generator> generator;
  std::vector<Operand> operands;
  std::vector<Tensor> inputs, results;

  bool makes_results() const {
    auto& returns = op.schema().returns();
    return std::any_of(returns.begin(), returns.end(), [](auto& x) { return !x.alias_info(); });
  }

  void move_arguments() {
    auto& schema = op.schema().arguments();
    IValue* values = &stack->back() + 1 - schema.size();
    for (size_t i = 0; i < schema.size(); i++) {
      bool is_written = schema[i].alias_info() && schema[i].alias_info()->isWrite();
      // Batch norm writes its running statistics, and its schema does not say so.
      is_written |= name == "aten::native_batch_norm" && has(schema[i].name(), "running_") &&
                    values[5].toBool();
      // Fused Adam writes the gradients only in order to unscale them.
      if (has(name, "_fused_adam") && schema[i].name() == "grads")
        is_written &= !values[*op.schema().argumentIndexWithName("grad_scale")].isNone();
      if (values[i].isGenerator()) {
        generator = values[i].toGenerator();
        TORCH_CHECK(generator->device().type() == KIND, "Expected a 'toy' device type for generator");
        values[i] = IValue();
      } else if (values[i].isDevice()) {
        device = values[i].toDevice();
        values[i] = c10::Device(toy_settings.dry ? c10::kMeta : c10::kCPU);
      }
      change_tensors(values[i], [&](const Tensor& x) {
        inputs.push_back(x);
        return is_ours(x) ? add_operand(x, is_written, !schema[i].is_out()) : x;
      });
    }
  }

  Tensor add_operand(const Tensor& x, bool is_written, bool is_read) {
    TORCH_CHECK(operands.empty() || x.device() == *device,
                "Expected all tensors to be on the same device, but found ", *device, " and ",
                x.device());
    device = x.device();
    // As on CUDA, a kernel asks for a writable address, unless it takes lists of tensors.
    if (is_written && !has(name, "_foreach") && !has(name, "_fused")) x.storage().mutable_data();
    reach(x);
    auto same = std::find_if(operands.begin(), operands.end(),
                             [&](auto& other) { return other.ours.is_alias_of(x); });
    Tensor host = same == operands.end() ? on_host(x)
                  : same->ours.is_same(x) ? same->host
                                          : view_like(x, same->host.storage(), host_key());
    operands.push_back({x, host, is_written, is_read});
    return host;
  }

  void move_results() {
    for (auto& [ours, host, is_written, is_read] : operands) {
      if (!is_written || (ours.sizes() == host.sizes() && ours.strides() == host.strides())) continue;
      bool has_moved = host.storage().data() != ours.storage().data();
      grow(view_like(host, ours.storage(), c10::DispatchKey::PrivateUse1));
      ours.unsafeGetTensorImpl()->set_sizes_and_strides(host.sizes(), host.strides());
      if (has_moved) fill(ours, host);
    }
    for (size_t i = stack->size() - op.schema().returns().size(); i < stack->size(); i++)
      change_tensors((*stack)[i], [&](const Tensor& x) { return x.defined() ? result(x) : x; });
  }

  Tensor result(const Tensor& x) {
    for (auto& operand : operands)
      if (operand.host.is_same(x)) return operand.ours;
    for (auto& operand : operands)
      if (operand.host.is_alias_of(x))
        return view_like(x, operand.ours.storage(), c10::DispatchKey::PrivateUse1);
    Tensor made = x.is_non_overlapping_and_dense()
                      ? empty_strided(x.sizes(), x.strides(), x.scalar_type(), {}, device, {})
                      : empty(x.sizes(), x.scalar_type(), {}, device, {}, {});
    fill(made, x);
    results.push_back(made);
    return made;
  }

  // A kernel takes the longest of its arithmetic, its memory traffic, and each way over the link.
  void queue() {
    if (!op.schema().is_mutable() && !makes_results()) return;  // A view is no kernel.
    Work work{name, current_stream(c10::impl::getDeviceGuardImpl(KIND)->getDevice().index())};
    double near = 0, far[2] = {};
    auto touch = [&](const Tensor& x, bool writes) {
      Span span = span_of(x);
      if (span.size) (writes ? work.writes : work.reads).push_back(span);
      (reach(x) ? far[writes] : near) += std::min(span.size, x.nbytes());
    };
    for (auto& operand : operands) {
      if (operand.is_read) touch(operand.ours, false);
      if (operand.is_written) touch(operand.ours, true);
    }
    for (auto& made : results) touch(made, true);
    double arithmetic = operations(name, inputs, results.empty() ? inputs.back() : results[0]);
    work.seconds = toy_settings.kernel_seconds +
                   std::max({arithmetic / toy_settings.flops, near / toy_settings.memory_rate,
                             std::max(far[0], far[1]) / toy_settings.link_rate});
    toy_counts.kernels++;
    toy_counts.bytes_in_place += far[0] + far[1];
    launch(work);
    bool tells_the_host = op.hasTag(at::Tag::data_dependent_output) ||
                          (op.hasTag(at::Tag::dynamic_output_shape) && name != "aten::index");
    if (tells_the_host) synchronize(record(work.stream));
  }
};

void fallback(const c10::OperatorHandle& op, Stack* stack) { Call(op, stack).run(); }

// As cuDNN does, this goes on silently with another algorithm if its workspace is refused.
void take_workspace(const Stack& stack) {
  try {
    auto input = std::find_if(stack.begin(), stack.end(), 
                              [](auto& x) { return x.isTensor() && x.toTensor().defined(); });
    empty({int64_t(toy_settings.workspace)}, c10::kByte, {}, input->toTensor().device(), {}, {});
  } catch (const c10::OutOfMemoryError&) {
    toy_counts.other_algorithms++;
  }
}

void convolution(const c10::OperatorHandle&, Stack* stack) {
  fallback(c10::Dispatcher::singleton().findSchemaOrThrow("aten::convolution", ""), stack);
  take_workspace(*stack);
}

void convolution_backward(const c10::OperatorHandle&, Stack* stack) {
  auto arguments = stack->end() - 10;
  std::vector<int64_t> bias_size{arguments[0].toTensor().size(1)};
  stack->insert(arguments + 3, bias_size);
  fallback(c10::Dispatcher::singleton().findSchemaOrThrow("aten::convolution_backward", ""), stack);
  take_workspace(*stack);
}

// Attention is one kernel, as on CUDA, wherever the CPU has such a kernel.
int64_t choose_attention(const Tensor& query, const Tensor& key, const Tensor& value,
                         const optional<Tensor>& mask, double dropout, bool, optional<double>, bool) {
  constexpr int MATH = 0, FLASH = 1;
  bool is_plain = query.dim() == 4 && query.sizes() == key.sizes() && key.sizes() == value.sizes();
  bool is_dense = query.stride(-1) == 1 && key.stride(-1) == 1 && value.stride(-1) == 1;
  return is_plain && is_dense && !dropout && !(mask && mask->defined()) ? FLASH : MATH;
}
[[maybe_unused]] const bool has_attention = [] {
  at::native::_fused_sdp_choice_stub.set_privateuse1_dispatch_ptr(choose_attention);
  return true;
}();

TORCH_LIBRARY_IMPL(aten, PrivateUse1, m) {
  using Function = torch::CppFunction;
  m.impl("empty.memory_format", empty);
  m.impl("empty_strided", empty_strided);
  m.impl("resize_", resize);
  m.impl("set_", set_empty);
  m.impl("set_.source_Tensor", set_tensor);
  m.impl("set_.source_Storage", set_storage);
  m.impl("set_.source_Storage_storage_offset", set_view);
  m.impl("is_set_to", is_set_to);
  m.impl("as_strided", toy::as_strided);
  m.impl("view", at::native::view);
  m.impl("_reshape_alias", at::native::_reshape_alias);
  m.impl("record_stream", record_use);
  m.impl("copy_", copy);
  m.impl("_local_scalar_dense", item);
  m.impl("convolution_overrideable", Function::makeFromBoxedFunction<&convolution>());
  m.impl("convolution_backward_overrideable",
         Function::makeFromBoxedFunction<&convolution_backward>());
  // Left alone, torch would run these as many small operators, which CUDA does not.
  for (const char* fused : {"native_layer_norm", "native_group_norm"})
    m.impl(fused, Function::makeFromBoxedFunction<&fallback>());
  // So it would these, and each small operator would ask for the address that it writes to.
  for (auto& op : c10::Dispatcher::singleton().getAllOpNames())
    if (has(op.name, "aten::_foreach") && op.name.back() == '_') {
      std::string name = op.name + (op.overload_name.empty() ? "" : ".") + op.overload_name;
      m.impl(name.c_str(), Function::makeFromBoxedFunction<&fallback>());
    }
}
TORCH_LIBRARY_IMPL(_, PrivateUse1, m) {
  m.fallback(torch::CppFunction::makeFromBoxedFunction<&fallback>());
}

}  // namespace
}  // namespace toy
