/** The C++ client: its headers, its CMake package, and a header for each message type. */
@NullMarked
package dev.reprise.engine.workspace.cpp;

import org.jspecify.annotations.NullMarked;
