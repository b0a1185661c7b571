#include "link.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "bytes.hpp"

namespace reprise {
namespace {

constexpr size_t kLinkBufferBytes = 64 << 10;

// Returns how many bytes the call moved.
template <typename Move>
size_t move_or_exit(Move move) {
  ssize_t count = 0;
  while ((count = move()) < 0 && errno == EINTR) {
  }
  if (count <= 0) _exit(EXIT_FAILURE);
  return count;
}

}  // namespace

Link::Link(const std::string& socket_path) : descriptor_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_un address{AF_UNIX, {}};
  socket_path.copy(address.sun_path, sizeof address.sun_path - 1);
  if (connect(descriptor_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot reach " + socket_path);
}

void Link::send(Op op, int64_t time_ns, const Event& event, std::string_view payload) {
  encode(event, encoded_);
  put(outgoing_, op);
  put(outgoing_, time_ns);
  put(outgoing_, static_cast<uint32_t>(encoded_.size()));
  put(outgoing_, static_cast<uint32_t>(payload.size()));
  outgoing_.append(encoded_).append(payload);
  if (outgoing_.size() > kLinkBufferBytes) flush();
}

void Link::flush() {
  for (std::string_view left = outgoing_; !left.empty();)
    left.remove_prefix(
        move_or_exit([&] { return ::send(descriptor_, left.data(), left.size(), MSG_NOSIGNAL); }));
  outgoing_.clear();
}

Packet Link::receive() {
  ByteReader header(read(sizeof(Op) + sizeof(int64_t) + 2 * sizeof(uint32_t)));
  Packet packet{header.get<Op>(), header.get<int64_t>(), {}, {}};
  auto event_bytes = header.get<uint32_t>();
  auto payload_bytes = header.get<uint32_t>();
  packet.event = decode(read(event_bytes));
  packet.payload = read(payload_bytes);
  return packet;
}

// The result lasts until the next call.
std::string_view Link::read(size_t size_bytes) {
  while (incoming_.size() - incoming_offset_ < size_bytes) {
    incoming_.erase(0, std::exchange(incoming_offset_, 0));
    static char buffer[kLinkBufferBytes];
    incoming_.append(buffer, move_or_exit([&] { return recv(descriptor_, buffer, sizeof buffer, 0); }));
  }
  incoming_offset_ += size_bytes;
  return std::string_view(incoming_).substr(incoming_offset_ - size_bytes, size_bytes);
}

}  // namespace reprise
