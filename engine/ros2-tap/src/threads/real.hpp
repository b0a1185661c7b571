// Reaching the C library past the tap's own hooks.
#pragma once

#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <ctime>

#define HOOK extern "C" __attribute__((visibility("default")))

// The function that the hook of this name stands in front of. It needs no lock and no static guard,
// since those are hooked too.
#define NEXT(name) NEXT_AS(decltype(&::name), #name)
#define NEXT_AS(Type, symbol)                                                                       \
  [] {                                                                                              \
    static std::atomic<void*> function{nullptr};                                                    \
    if (function.load(std::memory_order_relaxed) == nullptr) function = reprise::find_next(symbol); \
    return reinterpret_cast<Type>(function.load(std::memory_order_relaxed));                        \
  }()

namespace reprise {

constexpr int64_t kMillisecond = 1'000'000;
constexpr int64_t kSecond = 1000 * kMillisecond;
constexpr int64_t kNever = INT64_MAX;

void* find_next(const char* symbol);

int64_t real_ns(clockid_t clock);
void real_sleep(int64_t duration_ns);
// Starts a thread of the tap's own, which gets none of the process's signals.
void start_own_thread(void (*run)(void*), void* argument);

// Both stop at kNever.
int64_t sum_ns(int64_t time_ns, int64_t duration_ns);
int64_t to_ns(const timespec& time);
inline timespec to_timespec(int64_t time_ns) { return {time_ns / kSecond, time_ns % kSecond}; }

}  // namespace reprise
