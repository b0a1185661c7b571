// Writes large payloads past the page cache. Filling that takes ten times the processor time of a direct
// write, which the robot's own threads would go without.
#pragma once

#include <cstddef>
#include <string_view>

namespace reprise {

// A direct write starts and ends at a multiple of this, in memory and in the file.
constexpr size_t kBlockBytes = 4096;

// At least this much memory, to be given to free(). The size becomes the true one. Null if there is none.
void* allocate_payload(size_t& size_bytes);

// True of a large payload at the start of such memory.
bool suits_direct_write(std::string_view payload);

// Writes the payload's whole blocks at the descriptor's position, and waits for the disk. Returns how many
// bytes that was: none if the file system has no direct writes, or the disk is full.
size_t write_directly(int descriptor, std::string_view payload);

}  // namespace reprise
