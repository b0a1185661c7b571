// Who a process is, in terms that hold on another machine.
#pragma once

#include <string>
#include <vector>

namespace reprise {

struct Process {
  // Empty unless it is installed as lib/PACKAGE/EXECUTABLE.
  std::string package;
  // For Python, the script or module.
  std::string executable;
  // The path of that.
  std::string file;
  std::vector<std::string> arguments;
  bool is_python = false;
  std::string distribution;
  std::string middleware;

  static Process of(const std::vector<std::string>& command_line);

  // The ros2 command and its daemon inherit the tap, and are nobody's node.
  bool is_ros_tool() const;
  bool is_launch() const;
  std::vector<std::string> parameter_files() const;
};

std::vector<std::string> own_command_line();
// Empty where it cannot be read.
std::string read_file(const std::string& path);
// Libraries such as tf2 put an address in their node's name. It becomes "*".
std::string without_addresses(const std::string& name);

}  // namespace reprise
