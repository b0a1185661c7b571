#include "loaded_code.hpp"

#include <link.h>

#include <filesystem>
#include <mutex>
#include <set>
#include <utility>

#include "../libc/caller.hpp"
#include "bytes.hpp"
#include "process.hpp"

namespace reprise {
namespace {

constexpr std::string_view kSystemFolders[] = {"/usr/lib", "/lib/", "/lib64/"};
constexpr std::string_view kOfMiddleware[] = {"librmw", "rosidl", "libfastcdr", "libfoonathan"};
constexpr std::string_view kPackages = "-packages/";

struct LoadedCode {
  std::mutex mutex;
  std::set<std::string> seen;
  std::map<std::string, int64_t> untaken;
  // The dynamic loader's count at the latest look.
  unsigned long long loads = 0;
};

// It is never destroyed, because hooks run until the process is gone.
LoadedCode& loaded_code() {
  static auto* code = new LoadedCode;
  return *code;
}

bool is_of_system(std::string_view path) {
  return (path.find("/lib/python3") != path.npos && path.find(kPackages) == path.npos) ||
         std::any_of(std::begin(kSystemFolders), std::end(kSystemFolders),
                     [&](std::string_view folder) { return path.substr(0, folder.size()) == folder; });
}

// From memory, so that a robot does not wait for the disk: the linker's build id, or else the machine code.
int64_t hash_of_object(const dl_phdr_info& object) {
  std::string_view machine_code;
  for (const ElfW(Phdr)* segment = object.dlpi_phdr; segment != object.dlpi_phdr + object.dlpi_phnum;
       segment++) {
    std::string_view bytes(reinterpret_cast<const char*>(object.dlpi_addr + segment->p_vaddr),
                           segment->p_filesz);
    if (segment->p_type == PT_LOAD && segment->p_flags == (PF_R | PF_X)) machine_code = bytes;
    size_t alignment = std::max<size_t>(segment->p_align, 4);
    while (segment->p_type == PT_NOTE && bytes.size() > sizeof(ElfW(Nhdr))) {
      auto note = ByteReader(bytes).get<ElfW(Nhdr)>();
      size_t content = sizeof note + note.n_namesz;
      content += -content % alignment;
      if (content + note.n_descsz > bytes.size()) break;
      if (note.n_type == NT_GNU_BUILD_ID) return hash_of(bytes.substr(content, note.n_descsz));
      bytes.remove_prefix(
          std::min(bytes.size(), content + note.n_descsz + -size_t{note.n_descsz} % alignment));
    }
  }
  return hash_of(machine_code);
}

int note_object(dl_phdr_info* object, size_t, void*) {
  LoadedCode& code = loaded_code();
  std::string_view path = object->dlpi_name;
  if (path.empty() && std::exchange(code.loads, object->dlpi_adds) == object->dlpi_adds) return 1;
  if (!code.seen.emplace(path).second) return 0;
  if (path.empty()) {
    Process process = Process::of(own_command_line());
    code.untaken[process.executable] =
        process.is_python ? hash_of(read_file(process.file)) : hash_of_object(*object);
    return 0;
  }
  std::string name(path.substr(path.rfind('/') + 1));
  bool is_left_out = path.find('/') == path.npos || is_of_system(path) ||
                     name == std::string(library_at(&kPackages).name) + ".so" ||
                     library_at(object->dlpi_phdr).kind == Library::Kind::Foreign ||
                     std::any_of(std::begin(kOfMiddleware), std::end(kOfMiddleware),
                                 [&](std::string_view part) { return name.find(part) != name.npos; });
  if (!is_left_out) code.untaken[name] = hash_of_object(*object);
  return 0;
}

}  // namespace

void note_module(const std::string& path) {
  std::filesystem::path file = path;
  if (file.extension() != ".py" || is_of_system(path)) return;
  size_t packages = path.rfind(kPackages);
  std::string name = packages == path.npos ? (file.parent_path().filename() / file.filename()).string()
                                           : path.substr(packages + kPackages.size());
  int64_t hash = hash_of(read_file(path));
  LoadedCode& code = loaded_code();
  std::lock_guard lock(code.mutex);
  if (code.seen.insert(path).second) code.untaken[name] = hash;
}

std::map<std::string, int64_t> take_loaded_code() {
  LoadedCode& code = loaded_code();
  std::lock_guard lock(code.mutex);
  dl_iterate_phdr(note_object, nullptr);
  return std::exchange(code.untaken, {});
}

}  // namespace reprise
