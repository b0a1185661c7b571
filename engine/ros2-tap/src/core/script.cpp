#include "script.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "bytes.hpp"

namespace reprise {

std::vector<Cue> load_script(const std::string& path) {
  size_t size_bytes = std::filesystem::file_size(path);
  int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  void* mapping = mmap(nullptr, size_bytes, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (mapping == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  close(descriptor);

  std::vector<Cue> cues;
  for (ByteReader in({static_cast<const char*>(mapping), size_bytes}); !in.at_end();) {
    cues.push_back({in.get<int64_t>(), in.get_prefixed(), in.get_prefixed()});
  }
  return cues;
}

}  // namespace reprise
