// A mutex under the scheduler, for the hooks of condition variables.
#pragma once

#include "blocking.hpp"

namespace reprise {

int lock_scheduled(pthread_mutex_t* mutex, const Timeout& timeout);
// The calling thread keeps the token.
void unlock_scheduled(pthread_mutex_t* mutex);

}  // namespace reprise
