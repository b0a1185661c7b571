// Writes a delivery log: an MCAP file with no chunks, so that each record is on its own.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "event.hpp"
#include "output_file.hpp"

namespace reprise {

// The messages that go one way through an entity.
struct Stream {
  std::string topic;
  std::string type;
  // As .msg text, with every type that it uses.
  std::string definition;
};

// Callers take turns.
class LogFile {
 public:
  LogFile(const std::string& folder, const std::string& stem);

  void write_in_background() { file_.write_in_background(); }
  // Waits and answers are held back until the next other event, to save system calls.
  void write(const Event& event, int64_t time_ns);
  void write(const Event& event, int64_t time_ns, const Stream& stream, std::string_view payload,
             const std::shared_ptr<const void>& owner);
  // Adds the summary and the footer.
  void finish();

 private:
  uint16_t channel_of(const Stream& stream, std::string_view direction);
  void hold_event(const Event& event, int64_t time_ns);
  // So that the payload of the next message starts a block.
  void hold_padding();
  void hold_message(uint16_t channel, int64_t time_ns, size_t payload_bytes);
  void flush(std::string_view tail = {}, const std::shared_ptr<const void>& owner = nullptr);

  OutputFile file_;
  uint64_t written_bytes_ = 0;
  std::string held_;
  std::string encoded_;
  std::string key_;
  std::string schema_records_;
  std::string channel_records_;
  std::map<std::string, uint16_t> schemas_;
  std::map<std::string, uint16_t> channels_;
  std::vector<uint64_t> counts_;
  int64_t first_ns_ = 0;
  int64_t last_ns_ = 0;
};

}  // namespace reprise
