// Chooses a session from the environment.
#pragma once

#include "session.hpp"

namespace reprise {

// Whether any variable asks for the tap.
bool is_tap_wanted();

// Null for a process that is not to be tapped. The session is never destroyed, because threads may
// use it until the process is gone. It does not return where Reprise must take the process over.
Session* start_session(const Process& process, Host host);

}  // namespace reprise
