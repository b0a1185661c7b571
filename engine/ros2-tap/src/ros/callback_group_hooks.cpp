// rclcpp's executors go through callback groups in the order of their addresses, which differs from
// run to run. So callback groups get memory that is handed out in order, and never again.
#include <cstddef>
#include <new>

#include "../libc/caller.hpp"

namespace reprise {
namespace {

// A group and its shared_ptr's counts are one allocation, of a size between these.
constexpr size_t kSmallestGroupBytes = 128;
constexpr size_t kLargestGroupBytes = 512;
constexpr size_t kMostGroups = 8192;

alignas(std::max_align_t) char group_memory[kMostGroups][kLargestGroupBytes];
std::atomic<size_t> group_count{0};

// Naming a function is slow, so each thread remembers the callers that it has named.
struct NamedCaller {
  const void* address;
  bool makes_groups;
};
constexpr size_t kNamedCallers = 251;
thread_local NamedCaller named_callers[kNamedCallers];

bool makes_groups(const void* caller) {
  if (std::strcmp(library_at(caller).name, "librclcpp") != 0) return false;
  size_t place = reinterpret_cast<uintptr_t>(caller) % kNamedCallers;
  for (size_t tried = 0; tried < kNamedCallers; tried++, place = (place + 1) % kNamedCallers) {
    NamedCaller& named = named_callers[place];
    if (named.address == nullptr) {
      Dl_info info{};
      const char* name = dladdr(caller, &info) == 0 || info.dli_sname == nullptr ? "" : info.dli_sname;
      named = {caller, std::strstr(name, "create_callback_group") != nullptr ||
                           std::strstr(name, "_Sp_counted_ptr_inplaceIN6rclcpp13CallbackGroup") != nullptr ||
                           (std::strstr(name, "__shared_count") != nullptr &&
                            std::strstr(name, "13CallbackGroup") != nullptr)};
    }
    if (named.address == caller) return named.makes_groups;
  }
  return false;
}

bool is_group(const void* memory) {
  return memory >= std::begin(group_memory) && memory < std::end(group_memory);
}

}  // namespace
}  // namespace reprise

__attribute__((visibility("default"))) void* operator new(size_t size_bytes) {
  using namespace reprise;
  if (size_bytes >= kSmallestGroupBytes && size_bytes <= kLargestGroupBytes && current_session != nullptr &&
      makes_groups(CALLER)) {
    if (size_t place = group_count++; place < kMostGroups) return group_memory[place];
  }
  return NEXT_AS(void* (*)(size_t), "_Znwm")(size_bytes);
}

__attribute__((visibility("default"))) void operator delete(void* memory) noexcept {
  if (!reprise::is_group(memory)) NEXT_AS(void (*)(void*), "_ZdlPv")(memory);
}

__attribute__((visibility("default"))) void operator delete(void* memory, size_t size_bytes) noexcept {
  if (!reprise::is_group(memory)) NEXT_AS(void (*)(void*, size_t), "_ZdlPvm")(memory, size_bytes);
}
