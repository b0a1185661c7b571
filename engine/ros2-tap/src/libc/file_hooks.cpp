// The files that Python reads: a launch's files, and a node's modules.
#include <fcntl.h>

#include <cstdarg>
#include <filesystem>

#include "../core/launch_list.hpp"
#include "../core/loaded_code.hpp"
#include "caller.hpp"

namespace reprise {
namespace {

// Python opens only the bytecode of a module that it has compiled before.
std::string source_of(const std::filesystem::path& file) {
  if (file.extension() != ".pyc" || file.parent_path().filename() != "__pycache__") return file;
  return file.parent_path().parent_path() / (file.stem().stem().string() + ".py");
}

}  // namespace
}  // namespace reprise

// It is the one that Python's open calls.
HOOK int reprise_open(const char*, int, ...) __asm__("open64");
int reprise_open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  mode_t mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  int descriptor = NEXT_AS(decltype(&reprise_open), "open64")(path, flags, mode);
  if (descriptor < 0 || (flags & O_ACCMODE) != O_RDONLY) return descriptor;
  if (reprise::is_noting_launch_files()) {
    reprise::note_launch_file(reprise::source_of(path));
  } else if (reprise::session_for(CALLER) != nullptr) {
    reprise::Untapped untapped;
    reprise::note_module(reprise::source_of(path));
  }
  return descriptor;
}
