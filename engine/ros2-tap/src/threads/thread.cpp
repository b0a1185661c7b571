#include "thread.hpp"

namespace reprise {

Thread* Threads::add() {
  for (int i = 0; i < kMost; i++) {
    Thread& thread = table_[i];
    if (thread.is_alive.exchange(true)) continue;
    thread.tid = 0;
    thread.handle = {};
    thread.waits_on = nullptr;
    thread.last_read_ns[0] = thread.last_read_ns[1] = thread.polls = 0;
    for (int count = used_; count <= i && !used_.compare_exchange_weak(count, i + 1);) {
    }
    return &thread;
  }
  return nullptr;
}

void Threads::clear() {
  each([](Thread& thread) { thread.is_alive = false; });
}

}  // namespace reprise
