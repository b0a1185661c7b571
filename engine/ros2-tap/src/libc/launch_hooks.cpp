// `ros2 launch` reads parameter files itself, and hands nodes only copies of the values. It notes
// those files in a list that its children can read, so that their logs can name the originals.
#include "launch_hooks.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "../threads/real.hpp"

namespace reprise {
namespace {

constexpr char kLaunchFiles[] = "REPRISE_TAP_LAUNCH_FILES";
int launch_list = -1;

void note_if_yaml(std::string_view path) {
  std::string_view extension = path.substr(std::min(path.rfind('.'), path.size()));
  if (extension != ".yaml" && extension != ".yml") return;
  std::error_code stays_relative;
  std::string entry = std::filesystem::absolute(path, stays_relative).string() + '\0';
  if (::write(launch_list, entry.data(), entry.size()) < 0) launch_list = -1;
}

}  // namespace

void start_noting_launch_files() {
  launch_list = memfd_create("launch files", MFD_CLOEXEC);
  std::string path = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(launch_list);
  if (launch_list >= 0) setenv(kLaunchFiles, path.c_str(), 1);
}

std::vector<std::string> launch_files() {
  std::vector<std::string> paths;
  const char* list = std::getenv(kLaunchFiles);
  std::ifstream in(list == nullptr ? "" : list);
  for (std::string path; std::getline(in, path, '\0');) paths.push_back(path);
  return paths;
}

}  // namespace reprise

// It is the one that Python's open calls.
HOOK int reprise_open(const char*, int, ...) __asm__("open64");
int reprise_open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  mode_t mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  int descriptor = NEXT_AS(decltype(&reprise_open), "open64")(path, flags, mode);
  if (reprise::launch_list >= 0 && descriptor >= 0 && (flags & O_ACCMODE) == O_RDONLY)
    reprise::note_if_yaml(path);
  return descriptor;
}
