// What Reprise gives the tap to feed: events and their payloads, in order. Both ends are always the
// same release, so this file has no version.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "event.hpp"

namespace reprise {

struct Cue {
  int64_t time_ns;
  std::string_view cdr;
  std::string_view payload;

  Event event() const { return decode(cdr); }
};

// The cues point into a mapping that lasts as long as the process.
std::vector<Cue> load_script(const std::string& path);

}  // namespace reprise
