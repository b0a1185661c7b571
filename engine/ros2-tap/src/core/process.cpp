#include "process.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace reprise {

Process Process::of(const std::vector<std::string>& command_line) {
  Process process;
  size_t program = 0;
  process.is_python = std::filesystem::path(command_line.at(0)).filename().string().rfind("python", 0) == 0;
  while (process.is_python && program + 1 < command_line.size()) {
    const std::string& word = command_line[++program];
    if (word == "-W" || word == "-X") {
      program = std::min(program + 1, command_line.size() - 1);
    } else if (word == "-c") {
      process.executable = "python";
      process.arguments.assign(command_line.begin() + program + 1, command_line.end());
      return process;
    } else if (word.rfind('-', 0) != 0) {
      break;
    }
  }
  std::error_code stays_relative;
  std::filesystem::path path =
      std::filesystem::absolute(command_line[program], stays_relative).lexically_normal();
  process.executable = path.filename();
  process.file = path;
  if (path.parent_path().parent_path().filename() == "lib") process.package = path.parent_path().filename();
  process.arguments.assign(command_line.begin() + program + 1, command_line.end());
  return process;
}

bool Process::is_ros_tool() const {
  return package.empty() &&
         (executable == "ros2" || executable == "_ros2_daemon" ||
          (!arguments.empty() && arguments[0].find("ros2cli.daemon") != std::string::npos));
}

bool Process::is_launch() const { return is_ros_tool() && !arguments.empty() && arguments[0] == "launch"; }

std::vector<std::string> Process::parameter_files() const {
  std::vector<std::string> files;
  for (size_t i = 0; i + 1 < arguments.size(); i++) {
    if (arguments[i] == "--params-file") files.push_back(arguments[i + 1]);
  }
  return files;
}

std::vector<std::string> own_command_line() {
  std::vector<std::string> words;
  std::ifstream in("/proc/self/cmdline");
  for (std::string word; std::getline(in, word, '\0');) words.push_back(word);
  return words;
}

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string without_addresses(const std::string& name) {
  constexpr size_t kShortestAddress = 10;
  std::string plain = name;
  for (size_t at = plain.find('_'); at != std::string::npos; at = plain.find('_', at + 1)) {
    size_t end = std::min(plain.find_first_not_of("0123456789abcdef", at + 1), plain.size());
    if (end - at > kShortestAddress && (end == plain.size() || plain[end] == '/')) {
      plain.replace(at + 1, end - at - 1, "*");
    }
  }
  return plain;
}

}  // namespace reprise
