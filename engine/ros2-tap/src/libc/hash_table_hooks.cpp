// After Humble, rclcpp's executors keep their entities in hash tables by address, and serve them in the
// tables' order. A table that never grows beyond one bucket has the order of insertion, reversed. So there
// rclcpp's tables, which are small, are told that they need not grow.
#include <cstring>
#include <utility>

#include "caller.hpp"

namespace reprise {
namespace {

using Growth = std::pair<bool, size_t>;

bool hashes_entities(const void* caller) {
  constexpr char kBuildCollection[] =
      "_ZN6rclcpp9executors25build_entities_collectionERKSt6vectorISt8weak_ptrINS_13CallbackGroupEESaIS4_"
      "EERNS0_"
      "26ExecutorEntitiesCollectionE";
  // Not a static guard, since those are hooked too.
  static std::atomic<int> is_so{-1};
  if (std::strcmp(library_at(caller).name, "librclcpp") != 0) return false;
  if (Dl_info library{}; is_so < 0 && dladdr(caller, &library) != 0)
    is_so = dlsym(dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD), kBuildCollection) != nullptr;
  return is_so > 0;
}

}  // namespace
}  // namespace reprise

#define NEED_REHASH "_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm"

__attribute__((visibility("default"))) reprise::Growth reprise_need_rehash(const void*, size_t, size_t,
                                                                           size_t) __asm__(NEED_REHASH);
reprise::Growth reprise_need_rehash(const void* policy, size_t buckets, size_t elements, size_t added) {
  if (reprise::current_session != nullptr && reprise::hashes_entities(CALLER)) return {false, 0};
  return NEXT_AS(decltype(&reprise_need_rehash), NEED_REHASH)(policy, buckets, elements, added);
}
