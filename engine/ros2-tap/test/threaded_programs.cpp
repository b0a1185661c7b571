// Plain programs that know nothing of the tap. The first argument names one.
#include <poll.h>
#include <sys/random.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <random>
#include <shared_mutex>
#include <thread>

namespace {

using namespace std::chrono_literals;
using std::this_thread::sleep_for;
using Clock = std::chrono::steady_clock;

Clock::time_point started_at;

void say(const std::string& text) {
  std::printf("%ld ms: %s\n", static_cast<long>((Clock::now() - started_at) / 1ms), text.c_str());
}

void together(const std::vector<std::function<void()>>& jobs) {
  std::vector<std::thread> threads(jobs.begin(), jobs.end());
  for (std::thread& thread : threads) thread.join();
}

void rates() {
  auto every = [](std::chrono::seconds period, const char* name) {
    for (auto next = Clock::now() + period; next <= started_at + 60s; next += period) {
      std::this_thread::sleep_until(next);
      say(name);
    }
  };
  together({[&] { every(20s, "fast"); }, [&] { every(30s, "slow"); }});
}

// Without the scheduler, the order of the letters is chance.
void contention() {
  std::mutex mutex;
  std::string order;
  auto add = [&](char letter) {
    for (int i = 0; i < 3; i++) {
      std::lock_guard lock(mutex);
      order += letter;
      std::this_thread::yield();
    }
  };
  together({[&] { add('a'); }, [&] { add('b'); }, [&] { add('c'); }});
  say(order);
}

void queue() {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<int> jobs;
  auto consume = [&] {
    for (std::unique_lock lock(mutex); changed.wait_for(lock, 5s, [&] { return !jobs.empty(); });
         jobs.pop_front())
      say("job " + std::to_string(jobs.front()));
    say("idle");
  };
  auto produce = [&] {
    for (int job : {1, 2}) {
      sleep_for(2s);
      std::lock_guard lock(mutex);
      jobs.push_back(job);
      changed.notify_one();
    }
  };
  together({consume, produce});
}

void futures() {
  std::future<int> answer = std::async(std::launch::async, [] { return sleep_for(3s), 42; });
  while (answer.wait_until(std::chrono::system_clock::now() + 2s) != std::future_status::ready)
    say("not yet");
  say(std::to_string(answer.get()));
}

void initialisers() {
  std::once_flag once;
  std::shared_mutex shared;
  auto use = [&] {
    std::call_once(once, [] { sleep_for(1s); });
    static int value = (sleep_for(1s), 7);
    std::unique_lock writing(shared);
    sleep_for(1s);
    say(std::to_string(value));
  };
  together({use, use});
}

void busy_wait() {
  std::atomic<bool> is_set{false};
  together({[&] {
              while (!is_set) std::this_thread::yield();
              while (Clock::now() < started_at + 20ms) {
              }
              say("done");
            },
            [&] {
              sleep_for(10ms);
              is_set = true;
            }});
}

void descriptors() {
  int ends[2];
  if (pipe(ends) != 0) std::abort();
  together({[&] {
              for (pollfd wanted{ends[0], POLLIN, 0}; poll(&wanted, 1, 4000) == 0;) say("nothing");
              say("readable");
            },
            [&] {
              sleep_for(5s);
              if (write(ends[1], "x", 1) != 1) std::abort();
            }});
}

void randomness() {
  unsigned drawn = 0;
  if (getrandom(&drawn, sizeof drawn, 0) < 0) std::abort();
  say(std::to_string(drawn) + " " + std::to_string(std::random_device()()) + " at " +
      std::to_string(time(nullptr)));
}

void reach() {
  for (const auto& entry : std::filesystem::directory_iterator("/dev")) std::puts(entry.path().c_str());
  std::puts(std::filesystem::read_symlink("/proc/self/ns/net").c_str());
}

void deadlock() {
  std::mutex first, second;
  auto lock_both = [](std::mutex& one, std::mutex& other) {
    std::lock_guard outer(one);
    sleep_for(1s);
    std::lock_guard inner(other);
  };
  together({[&] { lock_both(first, second); }, [&] { lock_both(second, first); }});
}

void spin() {
  std::atomic<bool> is_set{false};
  together({[&] {
              while (!is_set) {
              }
            },
            [&] { is_set = true; }});
}

void blocking_read() {
  int ends[2];
  char byte;
  if (pipe(ends) != 0) std::abort();
  together({[&] { say(std::to_string(read(ends[0], &byte, 1))); }});
}

void barrier() {
  pthread_barrier_t both;
  pthread_barrier_init(&both, nullptr, 2);
  together({[&] { pthread_barrier_wait(&both); }, [&] { pthread_barrier_wait(&both); }});
}

void kernel_timer() {
  itimerspec setting{{}, {1, 0}};
  timerfd_settime(timerfd_create(CLOCK_MONOTONIC, 0), 0, &setting, nullptr);
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::map<std::string, void (*)()> programs = {{"rates", rates},
                                                      {"contention", contention},
                                                      {"queue", queue},
                                                      {"futures", futures},
                                                      {"initialisers", initialisers},
                                                      {"busy_wait", busy_wait},
                                                      {"descriptors", descriptors},
                                                      {"randomness", randomness},
                                                      {"reach", reach},
                                                      {"deadlock", deadlock},
                                                      {"spin", spin},
                                                      {"blocking_read", blocking_read},
                                                      {"barrier", barrier},
                                                      {"kernel_timer", kernel_timer}};
  started_at = Clock::now();
  programs.at(arguments[1])();
}
