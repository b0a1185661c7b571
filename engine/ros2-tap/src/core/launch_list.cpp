#include "launch_list.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace reprise {
namespace {

// The list's path. Each entry is a letter for its kind, its text, and a zero.
constexpr char kLaunchList[] = "REPRISE_TAP_LAUNCH_LIST";
constexpr char kWord = 'w';
constexpr char kFile = 'f';
constexpr std::string_view kExtensions[] = {".py",   ".xml",  ".launch", ".yaml", ".yml", ".json",
                                            ".toml", ".urdf", ".xacro",  ".srdf", ".sdf"};

int launch_list = -1;

void add_entry(char kind, const std::string& text) {
  std::string entry = kind + text + '\0';
  if (::write(launch_list, entry.data(), entry.size()) < 0) launch_list = -1;
}

}  // namespace

LaunchList LaunchList::read() {
  LaunchList list;
  const char* path = std::getenv(kLaunchList);
  std::ifstream in(path == nullptr ? "" : path);
  for (std::string entry; std::getline(in, entry, '\0') && !entry.empty();)
    (entry[0] == kWord ? list.words : list.files).push_back(entry.substr(1));
  return list;
}

void start_launch_list(const Process& launch) {
  launch_list = memfd_create("launch list", MFD_CLOEXEC);
  if (launch_list < 0) return;
  fcntl(launch_list, F_SETFL, O_APPEND);
  setenv(kLaunchList, ("/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(launch_list)).c_str(),
         1);
  for (size_t i = 1; i < launch.arguments.size(); i++) add_entry(kWord, launch.arguments[i]);
}

void join_launch_list() {
  const char* path = std::getenv(kLaunchList);
  if (path != nullptr && std::string_view(path).substr(0, 6) == "/proc/")
    launch_list = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

bool is_noting_launch_files() { return launch_list >= 0; }

void note_launch_file(const std::string& path) {
  std::error_code stays_relative;
  std::filesystem::path file = std::filesystem::absolute(path, stays_relative);
  bool is_library = file.extension() == ".py" && (path.find("/lib/python3") != std::string::npos ||
                                                  path.find("-packages/") != std::string::npos);
  if (!is_library && file.filename() != "package.xml" &&
      std::count(std::begin(kExtensions), std::end(kExtensions), file.extension().string()) > 0) {
    add_entry(kFile, file);
  }
}

}  // namespace reprise
