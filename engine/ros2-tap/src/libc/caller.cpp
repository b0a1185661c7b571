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

THREAD_LOCAL const link_map* latest_file = nullptr;
THREAD_LOCAL Library latest_library;

}  // namespace

const Library& library_at(const void* address) {
  const link_map* file = file_at(address);
  if (file == latest_file) return latest_library;
  latest_file = file;
  std::string_view name = file == nullptr ? "" : file->l_name;
  name.remove_prefix(name.rfind('/') + 1);
  name = name.substr(0, name.find(".so"));
  latest_library = {};
  name.copy(latest_library.name, sizeof latest_library.name - 1);
  if (is_among(kForeign, name)) latest_library.kind = Library::Kind::Foreign;
  if (is_among(kLogging, name)) latest_library.kind = Library::Kind::Logging;
  if (file != nullptr && file == file_at(python::any_function()))
    latest_library = {Library::Kind::Interpreter};
  return latest_library;
}

}  // namespace reprise
