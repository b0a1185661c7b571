// `ros2 launch` reads files itself, and hands nodes only copies of the values. It notes its command line and
// those files in a list that its children can read, so that their logs can name the originals.
#pragma once

#include <string>
#include <vector>

#include "process.hpp"

namespace reprise {

struct LaunchList {
  // What follows `ros2 launch`; empty for a process that no launch started.
  std::vector<std::string> words;
  // So far, in order, maybe more than once.
  std::vector<std::string> files;

  static LaunchList read();
};

// For `ros2 launch`, before Python copies the environment.
void start_launch_list(const Process& launch);
// For xacro, which reads files on the launch's behalf.
void join_launch_list();

bool is_noting_launch_files();
// Passes over a file that is no launch file and no configuration.
void note_launch_file(const std::string& path);

}  // namespace reprise
