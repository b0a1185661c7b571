// Chooses a session from the environment, as the library is loaded.
#pragma once

#include "session.hpp"

namespace reprise {

// Whether any variable asks for the tap.
bool is_tap_wanted();

// For a process that initialises ROS. Returns false if it is not to be tapped. It does not return
// where Reprise must take the process over.
bool begin_session(const Process& process);

}  // namespace reprise
