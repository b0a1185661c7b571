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

  // All zeros, because Fast DDS skips padding: equal messages then give equal bytes, and no other
  // memory of the process gets into the log. Whoever lets go of it last clears it for the next message.
  std::shared_ptr<rmw_serialized_message_t> borrow();

 private:
  void give_back(const rmw_serialized_message_t& buffer);

  std::mutex mutex_;
  std::vector<rmw_serialized_message_t> spare_;
};

}  // namespace reprise
