#include "event.hpp"

#include "bytes.hpp"

namespace reprise {

const char kEventType[] = "reprise_msgs/msg/Delivery";
const char kEventDefinition[] =
    "uint8 START=1\nuint8 FILE=2\nuint8 NODE=3\nuint8 ENTITY=4\nuint8 WAIT=5\nuint8 TAKE=6\n"
    "uint8 FIRE=7\nuint8 OUTPUT=8\nuint8 ANSWER=9\nuint8 REFUSAL=10\nuint8 END=11\nuint8 SLEEP=12\n"
    "uint8 kind\nuint8 detail\nuint32 thread\nuint32 entity\nuint32[] running\nuint32[] attached\n"
    "uint32[] ready\nuint32[] guards\nint64[] values\nuint8[] info\nstring[] texts\n";

namespace {

constexpr std::string_view kLittleEndianCdr("\0\1\0\0", 4);

// CDR aligns from the end of its own header.
void pad(std::string& out, size_t size_bytes) {
  out.append((kLittleEndianCdr.size() - out.size()) % size_bytes, '\0');
}

template <typename Sequence>
void put_sequence(std::string& out, const Sequence& items) {
  pad(out, 4);
  put(out, static_cast<uint32_t>(items.size()));
  if (!items.empty()) {
    pad(out, sizeof items[0]);
    out.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
  }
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

void encode(const Event& event, std::string& out) {
  out = kLittleEndianCdr;
  put(out, event.kind);
  put(out, event.detail);
  pad(out, 4);
  put(out, event.thread);
  put(out, event.entity);
  for (const auto* ids : {&event.running, &event.attached, &event.ready, &event.guards})
    put_sequence(out, *ids);
  put_sequence(out, event.values);
  put_sequence(out, event.info);
  pad(out, 4);
  put(out, static_cast<uint32_t>(event.texts.size()));
  for (const std::string& text : event.texts) {
    pad(out, 4);
    put_prefixed(out, {text.c_str(), text.size() + 1});
  }
}

Event decode(std::string_view cdr) {
  ByteReader in(cdr.substr(kLittleEndianCdr.size()));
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
