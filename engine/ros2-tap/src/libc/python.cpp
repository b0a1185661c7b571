#include "python.hpp"

#include <array>
#include <cstring>
#include <utility>

extern "C" {
struct PythonModuleEntry {
  const char* name;
  void* (*init)();
};
__attribute__((weak, visibility("default"))) extern PythonModuleEntry* PyImport_Inittab;
__attribute__((weak, visibility("default"))) extern char PyModuleDef_Type;
__attribute__((weak, visibility("default"))) int Py_IsInitialized();
__attribute__((weak, visibility("default"))) int PyGILState_Check();
__attribute__((weak, visibility("default"))) int PyGILState_Ensure();
__attribute__((weak, visibility("default"))) void PyGILState_Release(int);
__attribute__((weak, visibility("default"))) void* PyImport_GetModuleDict();
__attribute__((weak, visibility("default"))) void* PyDict_GetItemString(void*, const char*);
__attribute__((weak, visibility("default"))) void* PyEval_SaveThread();
__attribute__((weak, visibility("default"))) void PyEval_RestoreThread(void*);
__attribute__((weak, visibility("default"))) int PyRun_SimpleStringFlags(const char*, void*);
}

namespace reprise::python {
namespace {

using Function = void* (*)(void*, void*);

// PyMethodDef and PyModuleDef.
struct Method {
  const char* name;
  Function function;
  int flags;
  const char* doc;
};

struct ModuleDefinition {
  ssize_t references;
  const void* type;
  void* unused[6];
  Method* methods;
};

constexpr const char* kClocks[] = {"monotonic", "monotonic_ns", "perf_counter", "perf_counter_ns"};
Function clock_functions[std::size(kClocks)];
void* (*init_time_module)();

template <int kIndex>
void* read_time(void* module, void* arguments) {
  is_reading_time = true;
  void* time = clock_functions[kIndex](module, arguments);
  is_reading_time = false;
  return time;
}

void* init_tapped_time_module() {
  constexpr Function kReaders[] = {read_time<0>, read_time<1>, read_time<2>, read_time<3>};
  auto* module = static_cast<ModuleDefinition*>(init_time_module());
  if (module == nullptr || module->type != &PyModuleDef_Type) return module;
  for (Method* method = module->methods; method->name != nullptr; method++) {
    for (size_t i = 0; i < std::size(kClocks); i++) {
      if (std::strcmp(method->name, kClocks[i]) == 0 && method->function != kReaders[i])
        clock_functions[i] = std::exchange(method->function, kReaders[i]);
    }
  }
  return module;
}

bool has_lock() { return any_function() != nullptr && Py_IsInitialized() != 0 && PyGILState_Check() != 0; }

}  // namespace

void prepare() {
  if (&PyImport_Inittab == nullptr) return;
  for (PythonModuleEntry* entry = PyImport_Inittab; entry->name != nullptr; entry++) {
    if (std::strcmp(entry->name, "time") == 0)
      init_time_module = std::exchange(entry->init, init_tapped_time_module);
  }
}

const void* any_function() { return reinterpret_cast<const void*>(&Py_IsInitialized); }

void order_nodes() {
  static std::atomic<bool> is_done{false};
  if (!has_lock() || is_done.exchange(true)) return;
  PyRun_SimpleStringFlags(
      "(lambda module, count: module and setattr(module.Node, '__hash__', lambda node:"
      " node.__dict__.get('_reprise_hash') or node.__dict__.setdefault('_reprise_hash', next(count))))"
      "(__import__('sys').modules.get('rclpy.node'), __import__('itertools').count(1))",
      nullptr);
}

bool run_in_rclpy(const std::string& code) {
  if (any_function() == nullptr || Py_IsInitialized() == 0) return false;
  int state = PyGILState_Ensure();
  // A C++ process may embed Python too.
  bool has_run = PyDict_GetItemString(PyImport_GetModuleDict(), "rclpy") != nullptr &&
                 PyRun_SimpleStringFlags(code.c_str(), nullptr) == 0;
  PyGILState_Release(state);
  return has_run;
}

void Unlocked::unlock() {
  if (has_lock()) state_ = PyEval_SaveThread();
}

Unlocked::~Unlocked() noexcept(false) {
  if (state_ != nullptr) PyEval_RestoreThread(state_);
}

}  // namespace reprise::python
