#include "event.hpp"

#include "bytes.hpp"
#include "cdr_cursor.hpp"

namespace reprise {

const char kEventType[] = "reprise_msgs/msg/Delivery";
const char kEventDefinition[] =
    "uint8 START=1\nuint8 FILE=2\nuint8 NODE=3\nuint8 ENTITY=4\nuint8 WAIT=5\nuint8 TAKE=6\n"
    "uint8 FIRE=7\nuint8 OUTPUT=8\nuint8 ANSWER=9\nuint8 REFUSAL=10\nuint8 END=11\nuint8 SLEEP=12\n"
    "uint8 kind\nuint8 detail\nuint32 thread\nuint32 entity\nuint32[] running\nuint32[] attached\n"
    "uint32[] ready\nuint32[] guards\nint64[] values\nuint8[] info\nstring[] texts\n";

namespace {

void write_event(const Event& event, CdrCursor& out) {
  out.write(&event.kind, 1, sizeof event.kind);
  out.write(&event.detail, 1, sizeof event.detail);
  out.write(&event.thread, 1, sizeof event.thread);
  out.write(&event.entity, 1, sizeof event.entity);
  for (const auto* ids : {&event.running, &event.attached, &event.ready, &event.guards})
    out.write_sequence(*ids);
  out.write_sequence(event.values);
  out.write_sequence(event.info);
  out.write_length(event.texts.size());
  for (const std::string& text : event.texts) out.write_string(text.data(), text.size());
}

template <typename Sequence>
void get_sequence(ByteReader& in, Sequence& items) {
  in.align(4);
  if (size_t count = in.get<uint32_t>()) {
    in.align(sizeof items[0]);
    std::string_view bytes = in.take(count * sizeof items[0]);
    items.resize(count);
    std::memcpy(items.data(), bytes.data(), bytes.size());
  }
}

}  // namespace

// Flattened, so that each copy of a known size is one instruction.
__attribute__((flatten)) void encode(const Event& event, std::string& out) {
  CdrCursor measure{nullptr};
  write_event(event, measure);
  out.resize(kCdrHeader.size() + measure.offset);
  CdrCursor body{reinterpret_cast<uint8_t*>(out.data()) + kCdrHeader.copy(out.data(), kCdrHeader.size())};
  write_event(event, body);
}

Event decode(std::string_view cdr) {
  ByteReader in(cdr.substr(kCdrHeader.size()));
  Event event;
  event.kind = in.get<Kind>();
  event.detail = in.get<uint8_t>();
  in.align(4);
  event.thread = in.get<Id>();
  event.entity = in.get<Id>();
  for (auto* ids : {&event.running, &event.attached, &event.ready, &event.guards}) get_sequence(in, *ids);
  get_sequence(in, event.values);
  get_sequence(in, event.info);
  in.align(4);
  for (uint32_t count = in.get<uint32_t>(); count > 0; count--) {
    in.align(4);
    std::string_view text = in.get_prefixed();
    event.texts.emplace_back(text.substr(0, text.size() - 1));
  }
  return event;
}

}  // namespace reprise
