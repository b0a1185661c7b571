#include "direct_write.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace reprise {
namespace {

constexpr size_t kSmallestDirectBytes = 512 << 10;
constexpr size_t kHugePageBytes = 2 << 20;

}  // namespace

void* allocate_payload(size_t& size_bytes) {
  if (size_bytes < kSmallestDirectBytes) return std::malloc(size_bytes);
  // Huge pages are quicker to fill, and the disk gets one request for each and not hundreds.
  size_bytes += -size_bytes % kHugePageBytes;
  void* memory = std::aligned_alloc(kHugePageBytes, size_bytes);
  if (memory != nullptr) madvise(memory, size_bytes, MADV_HUGEPAGE);
  return memory;
}

bool suits_direct_write(std::string_view payload) {
  return payload.size() >= kSmallestDirectBytes &&
         reinterpret_cast<uintptr_t>(payload.data()) % kBlockBytes == 0;
}

size_t write_directly(int descriptor, std::string_view payload) {
  int flags = fcntl(descriptor, F_GETFL);
  if (fcntl(descriptor, F_SETFL, flags | O_DIRECT) != 0) return 0;
  ssize_t written = write(descriptor, payload.data(), payload.size() - payload.size() % kBlockBytes);
  fcntl(descriptor, F_SETFL, flags);
  return std::max<ssize_t>(written, 0);
}

}  // namespace reprise
