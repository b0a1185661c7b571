// The code that a process runs: its program, its libraries and its Python modules. The system's are left
// out, and so is all that comes and goes with the middleware.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace reprise {

// Passes over a file that is no Python source.
void note_module(const std::string& path);

// What has been loaded since the last call: a hash for each file, by a name that holds on another machine.
std::map<std::string, int64_t> take_loaded_code();

}  // namespace reprise
