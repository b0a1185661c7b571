// The memory that one endpoint's messages are serialized into.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "rmw/serialized_message.h"

namespace reprise {

class Buffers : public std::enable_shared_from_this<Buffers> {
 public:
  ~Buffers();

  // It may hold an earlier message. Memory that is used again is ten times as fast to fill as new memory.
  std::shared_ptr<rmw_serialized_message_t> borrow();

 private:
  void give_back(const rmw_serialized_message_t& buffer);

  std::mutex mutex_;
  std::vector<rmw_serialized_message_t> spare_;
};

}  // namespace reprise
