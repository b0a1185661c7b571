// Writes a message as little-endian CDR, by its introspection type support.
//
// The middlewares can do that too, but Cyclone DDS builds its serializer anew for each call, which costs
// a small message more than its whole way to another process.
#pragma once

#include "rmw/serialized_message.h"

namespace reprise {

// Returns false if there was no memory.
using CdrWriter = bool (*)(const void* members, const void* message, rmw_serialized_message_t& cdr);

// Null for a type with wide characters or long doubles, which each middleware encodes in its own way.
CdrWriter cdr_writer(const void* members, bool is_cpp);

}  // namespace reprise
