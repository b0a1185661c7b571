#include "output_file.hpp"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "../threads/thread.hpp"
#include "direct_write.hpp"

namespace reprise {
namespace {

constexpr int64_t kWritePeriodNs = 10 * kMillisecond;
constexpr size_t kLargestCopyBytes = 16 << 10;
constexpr size_t kLargestBacklogBytes = size_t{512} << 20;
// A disk that holds the log back for this long is left to the page cache for a while, which takes bursts
// at any speed and outlives a killed process.
constexpr int64_t kLongestDirectDrainNs = 50 * kMillisecond;
constexpr int64_t kDirectPauseNs = 10 * kSecond;

OutputFile* background_file = nullptr;
pid_t background_process = 0;
std::atomic<bool> has_crashed{false};

}  // namespace

OutputFile::OutputFile(const std::string& folder, const std::string& stem) {
  std::error_code open_says_why;
  std::filesystem::create_directories(folder, open_says_why);
  int attempt = 0;
  do {
    path_ = folder + "/" + stem + (attempt == 0 ? "" : "." + std::to_string(attempt)) + ".rdl.mcap";
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    attempt++;
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) give_up(std::strerror(errno));
}

void OutputFile::write_in_background() {
  is_in_background_ = true;
  sem_init(&has_work_, 0, 0);
  background_file = this;
  background_process = getpid();
  start_own_thread(
      [](void*) {
        // It then never interrupts a thread of the robot, even in a real-time process, but keeps its fair
        // share.
        sched_param none{};
        pthread_setschedparam(pthread_self(), SCHED_BATCH, &none);
        for (; background_file->descriptor_ >= 0; background_file->await_work()) background_file->drain();
      },
      nullptr);
  for (int number : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL}) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = on_crash;
    action.sa_flags = SA_RESETHAND | SA_NODEFER;
    sigaction(number, &action, nullptr);
  }
}

bool OutputFile::needs_alignment(std::string_view tail, const std::shared_ptr<const void>& owner) const {
  return is_in_background_ && owner != nullptr && suits_direct_write(tail);
}

void OutputFile::append(std::string_view head, std::string_view tail,
                        const std::shared_ptr<const void>& owner) {
  if (!is_in_background_) return write_all(head, tail);
  std::lock_guard lock(backlog_mutex_);
  if (descriptor_ < 0) return;
  if (backlog_.size_bytes > kLargestBacklogBytes) return give_up("the disk does not keep up");
  backlog_.size_bytes += head.size() + tail.size();
  backlog_.copied.append(head);
  if (owner != nullptr && tail.size() > kLargestCopyBytes) {
    backlog_.payloads.push_back({backlog_.copied.size(), tail, owner});
    if (suits_direct_write(tail)) NEXT(sem_post)(&has_work_);
  } else {
    backlog_.copied.append(tail);
  }
}

void OutputFile::close() {
  drain();
  std::lock_guard lock(writing_mutex_);
  if (int descriptor = descriptor_.exchange(-1); descriptor >= 0) ::close(descriptor);
}

// The descriptor stays open, since the other thread may be writing to it.
void OutputFile::give_up(const char* why) {
  std::fprintf(stderr, "reprise: cannot write %s: %s. The process goes on unrecorded.\n", path_.c_str(), why);
  descriptor_ = -1;
}

// The crashing thread may hold either lock, so it waits only so long.
void OutputFile::on_crash(int signal_number) {
  constexpr std::chrono::seconds kPatience(1);
  Untapped untapped;
  has_crashed = true;
  OutputFile& file = *background_file;
  if (getpid() == background_process && file.writing_mutex_.try_lock_for(kPatience) &&
      file.backlog_mutex_.try_lock_for(kPatience)) {
    file.write_all(file.backlog_);
    file.descriptor_ = -1;
    file.backlog_mutex_.unlock();
    file.writing_mutex_.unlock();
  }
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void OutputFile::await_work() {
  timespec deadline = to_timespec(real_ns(CLOCK_MONOTONIC) + kWritePeriodNs);
  NEXT(sem_clockwait)(&has_work_, CLOCK_MONOTONIC, &deadline);
}

void OutputFile::drain() {
  std::lock_guard writing(writing_mutex_);
  {
    std::lock_guard lock(backlog_mutex_);
    std::swap(backlog_, writing_);
  }
  draining_since_ns_ = real_ns(CLOCK_MONOTONIC);
  write_all(writing_);
  writing_.copied.clear();
  writing_.payloads.clear();
  writing_.size_bytes = 0;
}

void OutputFile::write_all(Backlog& backlog) {
  std::string_view copied = backlog.copied;
  size_t offset = 0;
  for (Backlog::Payload& payload : backlog.payloads) {
    write_payload(copied.substr(offset, payload.offset - offset), payload.bytes);
    offset = payload.offset;
    // A signal handler must not free memory.
    if (!has_crashed) payload.owner = nullptr;
  }
  write_all(copied.substr(offset), {});
}

void OutputFile::write_payload(std::string_view head, std::string_view payload) {
  if (!suits_direct_write(payload) || has_crashed || real_ns(CLOCK_MONOTONIC) < direct_from_ns_)
    return write_all(head, payload);
  write_all(head, {});
  write_all({}, payload.substr(write_directly(descriptor_, payload)));
  if (int64_t now_ns = real_ns(CLOCK_MONOTONIC); now_ns - draining_since_ns_ > kLongestDirectDrainNs)
    direct_from_ns_ = now_ns + kDirectPauseNs;
}

void OutputFile::write_all(std::string_view head, std::string_view tail) {
  for (int descriptor; (descriptor = descriptor_) >= 0 && head.size() + tail.size() > 0;) {
    iovec parts[] = {{const_cast<char*>(head.data()), head.size()},
                     {const_cast<char*>(tail.data()), tail.size()}};
    ssize_t written = writev(descriptor, parts, 2);
    if (written < 0) {
      if (errno != EINTR) give_up(std::strerror(errno));
      continue;
    }
    size_t of_head = std::min<size_t>(written, head.size());
    head.remove_prefix(of_head);
    tail.remove_prefix(written - of_head);
  }
}

}  // namespace reprise
