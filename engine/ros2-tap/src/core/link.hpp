// A launched process's connection to Reprise, which holds the token and the clock of the whole launch.
// Both ends are always the same release, so it has no version.
#pragma once

#include <string>
#include <string_view>

#include "event.hpp"

namespace reprise {

// What a packet says. Its event only carries the fields that are named here.
enum class Op : uint8_t {
  // From the process. Join: its pid as a value, and its package, file, name and arguments as texts.
  Join = 1,
  // An event as a delivery log would have it, with an output's message. A take's value is its message's
  // serial number.
  Log,
  // An entity: its role as the detail; its depth or period, and its policies,
  // as values; and as texts its node, its topic, and the topic, type and definition of its input and output.
  Open,
  Close,
  IntraProcess,
  // A child's pid and wait status as values, and its name as the text.
  ChildEnded,
  // It gives the token back until the packet's time. The detail is 1 if the launch has its output to read.
  Rest,

  // To the process. Admit: its first entity id, the seed of its randomness and its patience, as values.
  Admit,
  // An entity elsewhere has come or gone: its role as the detail; 1, -1, or 0 for a publisher that stands for
  // the bag, then its depth and policies, as values; and its topic, type and node as texts.
  Announce,
  // A message for an entity. The last value is its serial number.
  Message,
  // The token, at the packet's time. The values are the next serial number, a seed to shuffle by or 0, and
  // 1 if each take, fire and output of this turn is answered by Proceed.
  Turn,
  // The input has ended.
  Finish,
  // The value is a Stop.
  Proceed,
};

struct Packet {
  Op op;
  int64_t time_ns;
  Event event;
  std::string payload;
};

// If Reprise is gone, any call ends the process.
class Link {
 public:
  explicit Link(const std::string& socket_path);

  // Packets are held back until the next flush.
  void send(Op op, int64_t time_ns, const Event& event, std::string_view payload = {});
  void flush();
  Packet receive();

 private:
  int descriptor_;
  std::string outgoing_;
  std::string encoded_;
  std::string incoming_;
  size_t incoming_offset_ = 0;

  std::string_view read(size_t size_bytes);
};

}  // namespace reprise
