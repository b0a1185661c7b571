// The one header that a node needs, beside those of its messages.
#pragma once

#include <reprise/detail/session.hpp>
#include <reprise/setup.hpp>

/// Makes this class the program's node, by defining main(). Use it once, outside any namespace.
#define REPRISE_NODE(...) \
  int main() { return ::reprise::detail::run<__VA_ARGS__>(); }
