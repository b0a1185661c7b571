// The bytes of a log on their way to the disk.
#pragma once

#include <semaphore.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

// A failure to write is said once and ends the file; the process goes on.
class OutputFile {
 public:
  // FOLDER/STEM.rdl.mcap, or STEM.1.rdl.mcap and so on where that exists.
  OutputFile(const std::string& folder, const std::string& stem);
  OutputFile(const OutputFile&) = delete;

  // From now on a thread of its own writes, so that no caller ever waits for the disk. It is a few
  // milliseconds behind, and catches up if the process crashes. For one file only, which is never destroyed.
  void write_in_background();

  // If so, the caller must let this tail start at a multiple of kBlockBytes in the file.
  bool needs_alignment(std::string_view tail, const std::shared_ptr<const void>& owner) const;
  // Callers take turns. The owner, if any, keeps the tail alive.
  void append(std::string_view head, std::string_view tail, const std::shared_ptr<const void>& owner);
  void close();
  void give_up(const char* why);

 private:
  // Copied bytes, with large payloads to go in between.
  struct Backlog {
    struct Payload {
      size_t offset;
      std::string_view bytes;
      std::shared_ptr<const void> owner;
    };

    std::string copied;
    std::vector<Payload> payloads;
    size_t size_bytes = 0;
  };

  static void on_crash(int signal_number);
  void await_work();
  void drain();
  // Lets go of each payload at once, so that its memory serves the next message.
  void write_all(Backlog& backlog);
  void write_payload(std::string_view head, std::string_view payload);
  void write_all(std::string_view head, std::string_view tail);

  std::string path_;
  std::atomic<int> descriptor_{-1};
  bool is_in_background_ = false;
  std::timed_mutex backlog_mutex_;
  Backlog backlog_;
  // Posted for each large payload: the sooner its memory is used again, the quicker that is to fill.
  sem_t has_work_{};
  std::timed_mutex writing_mutex_;
  Backlog writing_;
  // On the steady clock.
  int64_t draining_since_ns_ = 0;
  int64_t direct_from_ns_ = 0;
};

}  // namespace reprise
