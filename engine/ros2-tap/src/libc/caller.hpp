// Which library a hooked call comes from, and so what the hook is to do with it.
#pragma once

#include "../core/session.hpp"

namespace reprise {

struct Library {
  enum class Kind {
    Application,
    // The middleware, thread pools for arithmetic, allocators and cryptography. They are left alone.
    Foreign,
    // Its clock reads only stamp log lines, or are rcl's, which the tap sees at a higher level.
    Logging,
    // Python itself, which also reads clocks and waits just to share its lock.
    Interpreter,
  };

  Kind kind = Kind::Application;
  // The file's name up to ".so", or empty for the executable.
  char name[64] = "";
};

// It takes no lock. The result lasts until this thread's next call.
const Library& library_at(const void* address);

// Use it in the hook itself.
#define CALLER __builtin_return_address(0)

// The session, if the application's own code makes this call. Otherwise the call is not tapped.
inline Session* session_for(const void* caller) {
  Session* session = current_session;
  return session != nullptr && this_thread != nullptr && untapped_depth == 0 && session->is_listening() &&
                 library_at(caller).kind != Library::Kind::Foreign
             ? session
             : nullptr;
}

}  // namespace reprise
