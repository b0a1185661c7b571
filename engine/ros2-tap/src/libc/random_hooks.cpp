// The system's randomness, as the application draws it. Cryptographic libraries keep theirs.
#include <sys/random.h>
#include <unistd.h>

#include "caller.hpp"

namespace reprise {
namespace {

void drawn(const void* caller, void* bytes, size_t size_bytes) {
  if (Session* session = session_for(caller)) {
    Untapped untapped;
    session->draw(library_at(caller).name, static_cast<char*>(bytes), size_bytes);
  }
}

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK ssize_t getrandom(void* bytes, size_t size_bytes, unsigned flags) {
  ssize_t count = NEXT(getrandom)(bytes, size_bytes, flags);
  if (count > 0) drawn(CALLER, bytes, count);
  return count;
}

HOOK int getentropy(void* bytes, size_t size_bytes) {
  int result = NEXT(getentropy)(bytes, size_bytes);
  if (result == 0) drawn(CALLER, bytes, size_bytes);
  return result;
}

HOOK unsigned reprise_random_device(void*) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned reprise_random_device(void* device) {
  unsigned value = 0;
  {
    Untapped untapped;
    value = NEXT_AS(decltype(&reprise_random_device), "_ZNSt13random_device9_M_getvalEv")(device);
  }
  drawn(CALLER, &value, sizeof value);
  return value;
}

// libuuid mixes the process's id into its random UUIDs, so this makes them itself, as RFC 4122 says.
HOOK void uuid_generate_random(unsigned char uuid[16]) {
  if (NEXT(getentropy)(uuid, 16) != 0) std::abort();
  drawn(CALLER, uuid, 16);
  uuid[6] = (uuid[6] & 0x0F) | 0x40;
  uuid[8] = (uuid[8] & 0x3F) | 0x80;
}

HOOK void uuid_generate(unsigned char uuid[16]) __attribute__((alias("uuid_generate_random")));
