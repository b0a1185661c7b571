// The tap without its ROS hooks. The plain program that BEGIN_AT_LOAD names gets a log, as if it
// had initialised ROS.
#include "../src/core/core.cpp"

namespace {

const bool kHasBegun = [] {
  reprise::Untapped untapped;
  reprise::Process process = reprise::Process::of(reprise::own_command_line());
  const char* wanted = std::getenv("BEGIN_AT_LOAD");
  if (wanted == nullptr || process.executable != wanted) return false;
  reprise::begin_session(process);
  return std::atexit([] {
           reprise::Untapped at_exit;
           reprise::current_session.load()->shut_down();
         }) == 0;
}();

}  // namespace
