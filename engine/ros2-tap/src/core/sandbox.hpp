// Keeps a replayed or fed process from reaching a robot.
#pragma once

#include <string>
#include <vector>

namespace reprise {

// Gives this process and its children a network with only loopback, unless it is to keep its own, and
// a /dev with only harmless devices and the named ones. The process must have one thread.
// Returns what the system did not allow, or nothing.
std::string enter_sandbox(bool keeps_network, std::vector<std::string> devices);

// For where there is no sandbox: a bus that could move a robot, which this process can reach and was not
// allowed.
std::string reachable_bus(bool keeps_network, const std::vector<std::string>& devices);

}  // namespace reprise
