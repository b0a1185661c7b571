#include "caller.hpp"

#include <link.h>

#include <cstring>
#include <string_view>

#include "python.hpp"

namespace reprise {
namespace {

constexpr std::string_view kForeign[] = {
    "libddsc", "libfastrtps", "libfastdds", "librmw_",     "libiceoryx",  "libzenoh",    "liblttng",
    "liburcu", "libgomp",     "libomp",     "libiomp",     "libtbb",      "libopenblas", "libscipy_openblas",
    "libmkl",  "libcuda",     "libnvidia",  "libjemalloc", "libtcmalloc", "libmimalloc", "libasan",
    "libtsan", "libcrypto",   "libssl",     "libgnutls",   "libsodium"};
constexpr std::string_view kLogging[] = {"librcutils", "libspdlog", "librcl_logging"};

template <size_t kCount>
bool is_among(const std::string_view (&prefixes)[kCount], std::string_view name) {
  return std::any_of(prefixes, prefixes + kCount,
                     [&](std::string_view prefix) { return name.substr(0, prefix.size()) == prefix; });
}

const link_map* file_at(const void* address) {
#ifdef DLFO_STRUCT_HAS_EH_DBASE
  struct dl_find_object found;
  return _dl_find_object(const_cast<void*>(address), &found) == 0 ? found.dlfo_link_map : nullptr;
#else
  Dl_info info;
  void* file = nullptr;
  return dladdr1(address, &info, &file, RTLD_DL_LINKMAP) != 0 ? static_cast<link_map*>(file) : nullptr;
#endif
}

Library library_of(const link_map* file) {
  if (file != nullptr && file == file_at(python::any_function())) return {Library::Kind::Interpreter};
  std::string_view name = file == nullptr ? "" : file->l_name;
  name.remove_prefix(name.rfind('/') + 1);
  name = name.substr(0, name.find(".so"));
  Library library;
  name.copy(library.name, sizeof library.name - 1);
  if (is_among(kForeign, name)) library.kind = Library::Kind::Foreign;
  if (is_among(kLogging, name)) library.kind = Library::Kind::Logging;
  return library;
}

// A thread's calls come from a few libraries in turn.
struct RecentLibrary {
  const link_map* file = nullptr;
  // Tells it from a later library that is given the same link map.
  const void* dynamic_section = nullptr;
  Library library{};
};
constexpr size_t kRecentCount = 8;
THREAD_LOCAL RecentLibrary recent_libraries[kRecentCount];
THREAD_LOCAL size_t oldest_recent = 0;

}  // namespace

const Library& library_at(const void* address) {
  const link_map* file = file_at(address);
  const void* dynamic_section = file == nullptr ? nullptr : file->l_ld;
  for (const RecentLibrary& recent : recent_libraries) {
    if (recent.file == file && recent.dynamic_section == dynamic_section) return recent.library;
  }
  return (recent_libraries[oldest_recent++ % kRecentCount] = {file, dynamic_section, library_of(file)})
      .library;
}

}  // namespace reprise
