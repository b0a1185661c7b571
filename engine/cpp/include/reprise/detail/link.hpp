// The socket to Reprise.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <system_error>

namespace reprise::detail {

enum class Request : std::uint32_t { kStart = 1, kFire, kSave, kRestore, kSignals, kClose };

/// The process ends if Reprise has gone.
class Link {
 public:
  Link() : socket_(::socket(AF_UNIX, SOCK_STREAM, 0)) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    std::string_view(std::getenv("REPRISE_SOCKET")).copy(address.sun_path, sizeof address.sun_path - 1);
    if (::fcntl(socket_, F_SETFD, FD_CLOEXEC) != 0 ||
        ::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot connect to Reprise");
    }
  }

  Request receive(std::string& body) const {
    std::uint32_t header[2];
    read_all(reinterpret_cast<char*>(header), sizeof header);
    body.resize(header[1]);
    read_all(body.data(), body.size());
    return static_cast<Request>(header[0]);
  }

  void reply(Request kind, std::string_view body) const {
    const std::uint32_t header[2] = {static_cast<std::uint32_t>(kind),
                                     static_cast<std::uint32_t>(body.size())};
    std::string start(reinterpret_cast<const char*>(header), sizeof header);
    start += body.substr(0, kOneWriteBytes);
    write_all(start);
    write_all(body.substr(start.size() - sizeof header));
  }

  void write_all(std::string_view bytes) const {
    while (!bytes.empty()) bytes.remove_prefix(transferred(::write(socket_, bytes.data(), bytes.size())));
  }

 private:
  /// A small reply is sent with its header, so that Reprise wakes once.
  static constexpr std::size_t kOneWriteBytes = 1 << 16;

  void read_all(char* into, std::size_t size) const {
    for (std::size_t done = 0; done < size;) done += transferred(::read(socket_, into + done, size - done));
  }

  static std::size_t transferred(ssize_t result) {
    if (result > 0) return static_cast<std::size_t>(result);
    if (result == 0 || errno != EINTR) ::_exit(1);
    return 0;
  }

  int socket_;
};

}  // namespace reprise::detail
