#include "buffers.hpp"

#include <cstdlib>

#include "hook.hpp"
#include "rcutils/allocator.h"

namespace reprise {
namespace {

constexpr size_t kMostSpareBytes = 32 << 20;

// For a buffer that is about to be overwritten: growing it keeps nothing.
rcutils_allocator_t zeroing_allocator() {
  rcutils_allocator_t allocator = REAL(rcutils_get_default_allocator)();
  allocator.reallocate = [](void* old, size_t size_bytes, void*) {
    std::free(old);
    return std::calloc(size_bytes, 1);
  };
  return allocator;
}

}  // namespace

Buffers::~Buffers() {
  for (const rmw_serialized_message_t& buffer : spare_) std::free(buffer.buffer);
}

std::shared_ptr<rmw_serialized_message_t> Buffers::borrow() {
  auto* buffer = new rmw_serialized_message_t{nullptr, 0, 0, zeroing_allocator()};
  if (std::lock_guard lock(mutex_); !spare_.empty()) {
    *buffer = spare_.back();
    spare_.pop_back();
  }
  return {buffer, [pool = shared_from_this()](rmw_serialized_message_t* used) {
            pool->give_back(*used);
            delete used;
          }};
}

void Buffers::give_back(const rmw_serialized_message_t& buffer) {
  std::lock_guard lock(mutex_);
  if (spare_.size() * buffer.buffer_capacity < kMostSpareBytes) {
    spare_.push_back({buffer.buffer, 0, buffer.buffer_capacity, buffer.allocator});
  } else {
    std::free(buffer.buffer);
  }
}

}  // namespace reprise
