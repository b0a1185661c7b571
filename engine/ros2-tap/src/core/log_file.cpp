#include "log_file.hpp"

#include <numeric>

#include "bytes.hpp"
#include "direct_write.hpp"

namespace reprise {
namespace {

constexpr std::string_view kMagic("\x89MCAP0\r\n", 8);
constexpr size_t kMostHeldBytes = 64 << 10;
constexpr uint16_t kEventChannel = 0;
constexpr uint64_t kRecordHeadBytes = 9;
constexpr uint64_t kMessageFieldBytes = 22;

enum class Opcode : uint8_t {
  Header = 1,
  Footer,
  Schema,
  Channel,
  Message,
  Statistics = 11,
  DataEnd = 15,
  Padding = 0x80
};

std::string record(Opcode opcode, const std::string& content) {
  std::string out;
  put(out, opcode, uint64_t{content.size()});
  return out + content;
}

}  // namespace

LogFile::LogFile(const std::string& folder, const std::string& stem) : file_(folder, stem) {
  std::string header;
  put_prefixed(header, "");
  put_prefixed(header, "reprise delivery log");
  held_ = std::string(kMagic) + record(Opcode::Header, header);
  channel_of({"__reprise/deliveries", kEventType, kEventDefinition}, "events");
}

void LogFile::write(const Event& event, int64_t time_ns) {
  hold_event(event, time_ns);
  if ((event.kind != Kind::Wait && event.kind != Kind::Answer) || held_.size() > kMostHeldBytes) flush();
}

void LogFile::write(const Event& event, int64_t time_ns, const Stream& stream, std::string_view payload,
                    const std::shared_ptr<const void>& owner) {
  uint16_t channel = channel_of(stream, event.kind == Kind::Output ? "output" : "input");
  hold_event(event, time_ns);
  if (file_.needs_alignment(payload, owner)) hold_padding();
  hold_message(channel, time_ns, payload.size());
  flush(payload, owner);
}

void LogFile::finish() {
  held_ += record(Opcode::DataEnd, std::string(4, '\0'));
  uint64_t summary_offset = written_bytes_ + held_.size();

  std::string counts;
  for (size_t channel = 0; channel < counts_.size(); channel++) {
    put(counts, static_cast<uint16_t>(channel));
    put(counts, counts_[channel]);
  }
  std::string statistics;
  put(statistics, std::accumulate(counts_.begin(), counts_.end(), uint64_t{0}));
  put(statistics, static_cast<uint16_t>(schemas_.size()));
  put(statistics, static_cast<uint32_t>(counts_.size()));
  statistics.append(12, '\0');  // No attachment, metadata or chunk.
  put(statistics, first_ns_);
  put(statistics, last_ns_);
  put_prefixed(statistics, counts);

  std::string footer;
  put(footer, summary_offset);
  footer.append(12, '\0');  // No summary offsets, and no CRC.
  held_ += schema_records_ + channel_records_ + record(Opcode::Statistics, statistics) +
           record(Opcode::Footer, footer);
  flush(kMagic);
  file_.close();
}

uint16_t LogFile::channel_of(const Stream& stream, std::string_view direction) {
  std::string& key = key_.assign(stream.topic).append(" ").append(stream.type).append(direction);
  if (auto known = channels_.find(key); known != channels_.end()) return known->second;
  if (counts_.size() >= UINT16_MAX) {
    file_.give_up("it has too many topics");
    return kEventChannel;
  }

  auto [schema, is_new] = schemas_.emplace(stream.type, schemas_.size() + 1);
  if (is_new) {
    std::string content;
    put(content, schema->second);
    put_prefixed(content, stream.type);
    put_prefixed(content, "ros2msg");
    put_prefixed(content, stream.definition);
    schema_records_ += record(Opcode::Schema, content);
    held_ += record(Opcode::Schema, content);
  }

  auto channel = static_cast<uint16_t>(counts_.size());
  std::string metadata;
  put_prefixed(metadata, "direction");
  put_prefixed(metadata, direction);
  std::string content;
  put(content, channel);
  put(content, schema->second);
  put_prefixed(content, stream.topic);
  put_prefixed(content, "cdr");
  put_prefixed(content, metadata);
  channel_records_ += record(Opcode::Channel, content);
  held_ += record(Opcode::Channel, content);
  counts_.push_back(0);
  return channels_[key] = channel;
}

void LogFile::hold_event(const Event& event, int64_t time_ns) {
  encode(event, encoded_);
  hold_message(kEventChannel, time_ns, encoded_.size());
  held_ += encoded_;
}

void LogFile::hold_padding() {
  uint64_t size_bytes =
      -(written_bytes_ + held_.size() + 2 * kRecordHeadBytes + kMessageFieldBytes) % kBlockBytes;
  put(held_, Opcode::Padding, size_bytes);
  held_.append(size_bytes, '\0');
}

void LogFile::hold_message(uint16_t channel, int64_t time_ns, size_t payload_bytes) {
  if (counts_[kEventChannel] == 0) first_ns_ = time_ns;
  last_ns_ = std::max(last_ns_, time_ns);
  put(held_, Opcode::Message, kMessageFieldBytes + payload_bytes, channel,
      static_cast<uint32_t>(counts_[channel]++), last_ns_, last_ns_);
}

void LogFile::flush(std::string_view tail, const std::shared_ptr<const void>& owner) {
  file_.append(held_, tail, owner);
  written_bytes_ += held_.size() + tail.size();
  held_.clear();
}

}  // namespace reprise
