#include "sandbox.hpp"

#include <fcntl.h>
#include <net/if.h>
#include <net/if_arp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// A graphics processor moves nothing, and perception does not run without one.
constexpr const char* kHarmless[] = {"null", "zero", "full", "random", "urandom",
                                     "dri",  "kfd",  "dxg",  "nvmap"};
constexpr const char* kHarmlessPrefixes[] = {"nvidia", "nvgpu", "nvhost"};

constexpr const char* kBusPrefixes[] = {"ttyUSB",  "ttyACM", "ttyAMA", "ttyTHS",  "gpiochip",
                                        "gpiomem", "i2c-",   "spidev", "EtherCAT"};

bool enter_namespaces(int kinds) {
  if (unshare(kinds) == 0) return true;
  std::string user = std::to_string(geteuid());
  std::string group = std::to_string(getegid());
  if (unshare(kinds | CLONE_NEWUSER) != 0) return false;
  std::ofstream("/proc/self/setgroups") << "deny";
  std::ofstream("/proc/self/uid_map") << user + " " + user + " 1";
  std::ofstream("/proc/self/gid_map") << group + " " + group + " 1";
  return true;
}

bool raise_loopback() {
  ifreq request{};
  std::strcpy(request.ifr_name, "lo");
  request.ifr_flags = IFF_UP;
  int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  bool is_up = ioctl(descriptor, SIOCSIFFLAGS, &request) == 0;
  close(descriptor);
  return is_up;
}

// Some systems allow the namespaces and then nothing in them, and there is no way back out. So a child tries
// first.
bool can_enter_namespaces(int kinds) {
  pid_t child = fork();
  if (child == 0) {
    _exit(enter_namespaces(kinds) && mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) == 0 &&
                  ((kinds & CLONE_NEWNET) == 0 || raise_loopback())
              ? 0
              : 1);
  }
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

bool hide_devices(std::vector<std::string> kept) {
  std::error_code error;
  for (const char* name : kHarmless) kept.push_back(std::string("/dev/") + name);
  for (const fs::directory_entry& entry : fs::directory_iterator("/dev", error)) {
    for (const char* prefix : kHarmlessPrefixes) {
      if (entry.path().filename().string().rfind(prefix, 0) == 0) kept.push_back(entry.path());
    }
  }
  std::vector<int> handles;
  for (const std::string& path : kept) handles.push_back(open(path.c_str(), O_PATH | O_CLOEXEC));

  bool is_hidden = mount("tmpfs", "/dev", "tmpfs", MS_NOSUID, "mode=755") == 0;
  for (size_t i = 0; i < kept.size(); i++) {
    std::string source = "/proc/self/fd/" + std::to_string(handles[i]);
    if (is_hidden && handles[i] >= 0 && kept[i].rfind("/dev/", 0) == 0) {
      bool is_folder = fs::is_directory(source, error);
      fs::create_directories(is_folder ? fs::path(kept[i]) : fs::path(kept[i]).parent_path(), error);
      if (!is_folder) std::ofstream{kept[i]};
      mount(source.c_str(), kept[i].c_str(), nullptr, MS_BIND | MS_REC, nullptr);
    }
    close(handles[i]);
  }
  fs::create_directory("/dev/shm", error);
  fs::create_symlink("/proc/self/fd", "/dev/fd", error);
  int number = 0;
  for (const char* name : {"/dev/stdin", "/dev/stdout", "/dev/stderr"})
    fs::create_symlink("/proc/self/fd/" + std::to_string(number++), name, error);
  return is_hidden;
}

// GPIO pins and PWM outputs are written through /sys.
void protect_sysfs() {
  struct statvfs now {};
  if (statvfs("/sys", &now) != 0) return;
  mount(nullptr, "/sys", nullptr,
        MS_REMOUNT | MS_BIND | MS_RDONLY | (now.f_flag & (MS_NOSUID | MS_NODEV | MS_NOEXEC)), nullptr);
}

}  // namespace

std::string reachable_bus(bool keeps_network, const std::vector<std::string>& devices) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator("/dev", error)) {
    auto is_it = [&](const std::string& allowed) { return fs::canonical(allowed, error) == entry.path(); };
    for (const char* prefix : kBusPrefixes) {
      if (entry.path().filename().string().rfind(prefix, 0) == 0 && access(entry.path().c_str(), W_OK) == 0 &&
          std::none_of(devices.begin(), devices.end(), is_it)) {
        return entry.path().string() + " (--allow-device)";
      }
    }
  }
  for (const fs::directory_entry& entry : fs::directory_iterator("/sys/class/net", error)) {
    int type = 0;
    std::ifstream(entry.path() / "type") >> type;
    if (type == ARPHRD_CAN && !keeps_network)
      return "the CAN bus " + entry.path().filename().string() + " (--allow-network)";
  }
  return "";
}

std::string enter_sandbox(bool keeps_network, std::vector<std::string> devices) {
  int kinds = CLONE_NEWNS | (keeps_network ? 0 : CLONE_NEWNET);
  if (!can_enter_namespaces(kinds) || !enter_namespaces(kinds) ||
      mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) != 0) {
    return "the network and devices";
  }
  if (!keeps_network) {
    raise_loopback();
    // Settings that name an interface or a server would keep the middleware from starting.
    for (const char* name : {"ROS_DISCOVERY_SERVER", "ROS_STATIC_PEERS"}) unsetenv(name);
    setenv("CYCLONEDDS_URI", "<General><AllowMulticast>false</AllowMulticast></General>", 1);
  }
  if (std::none_of(devices.begin(), devices.end(),
                   [](const std::string& path) { return path.rfind("/sys", 0) == 0; }))
    protect_sysfs();
  return hide_devices(std::move(devices)) ? "" : "devices";
}

}  // namespace reprise
