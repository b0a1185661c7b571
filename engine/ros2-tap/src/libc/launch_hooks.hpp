// The parameter files that a launch read.
#pragma once

#include <string>
#include <vector>

namespace reprise {

// For `ros2 launch`, before Python copies the environment.
void start_noting_launch_files();
// For a process that it started: the YAML files so far, in order, maybe more than once.
std::vector<std::string> launch_files();

}  // namespace reprise
