// One record of a delivery log. docs/delivery-log.md says what each kind keeps in which field.
// The numbers here are stored, and never change.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

constexpr uint8_t kFormatVersion = 3;

// A thread or an entity.
using Id = uint32_t;
constexpr Id kNone = 0xFFFFFFFF;
// Stands for a timer that is not known yet to be more than a wait's timeout.
constexpr Id kSomeTimer = 0xFFFFFFFE;

enum class Kind : uint8_t {
  Start = 1,
  File,
  Node,
  Entity,
  Wait,
  Take,
  Fire,
  Output,
  Answer,
  Refusal,
  End,
  Sleep
};

enum class Role : uint8_t { Subscription = 1, Publisher, Service, Client, Timer, QosEvent };

enum class Question : uint8_t {
  SteadyTime = 1,
  SystemTime,
  SimTime,
  Publishers,
  Subscribers,
  ServerAvailable,
  // Only in format 1.
  Trigger,
  OfferedQos,
  OsSteadyTime,
  OsSystemTime,
  Random,
  NewThread,
  Fed,
};

enum class Ending : uint8_t {
  Signal = 1,
  Shutdown,
  InputEnded,
  Served,
  // The rest end a replay early.
  Refused,
  Stuck,
  OtherProcess,
  OtherNode,
  OtherCall,
  NotWaitedOn,
  NewInput,
  TimerDue,
  TimerNotDue,
  OtherType,
  OtherRequest,
  NewQuestion,
  OtherSleep,
  Late,
};

// The bits of an entity's policies, and of what its publishers offer.
constexpr uint8_t kReliable = 1;
constexpr uint8_t kTransientLocal = 2;

// A File's detail.
enum class FileKind : uint8_t { Parameters, ReadByLaunch, LaunchSource, LaunchCommand, Code };

// The duration of a Sleep that stands for a whole wait for a server, however long that took.
constexpr int64_t kUntilServer = 1;

// The bits of a Wait's detail.
constexpr uint8_t kTimedOut = 1;
constexpr uint8_t kTimeoutTimerDue = 2;

struct Event {
  Event() = default;
  template <typename Detail = uint8_t>
  Event(Kind of_kind, Id on_thread, Id of_entity = kNone, Detail with_detail = {})
      : kind(of_kind), detail(static_cast<uint8_t>(with_detail)), thread(on_thread), entity(of_entity) {}

  Kind kind = Kind::Start;
  uint8_t detail = 0;
  Id thread = kNone;
  Id entity = kNone;
  // The other threads that were not blocked at this moment.
  std::vector<Id> running;
  std::vector<Id> attached;
  std::vector<Id> ready;
  std::vector<uint32_t> guards;
  std::vector<int64_t> values;
  std::string info;
  std::vector<std::string> texts;
};

extern const char kEventType[];
extern const char kEventDefinition[];

// As CDR.
void encode(const Event& event, std::string& out);
Event decode(std::string_view cdr);

// Whether threads take turns at this kind of event.
inline bool is_turn(Kind kind) {
  return kind == Kind::Wait || kind == Kind::Take || kind == Kind::Fire || kind == Kind::Sleep;
}

inline bool is_clock(Question question) { return question <= Question::SimTime; }

inline bool has(const std::vector<Id>& ids, Id id) {
  return std::find(ids.begin(), ids.end(), id) != ids.end();
}

}  // namespace reprise
