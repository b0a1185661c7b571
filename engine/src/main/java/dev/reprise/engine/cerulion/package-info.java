/** Re-executes Rust nodes by calling the {@code cerulion} command, and checks what it answers. */
@NullMarked
package dev.reprise.engine.cerulion;

import org.jspecify.annotations.NullMarked;
