/** Re-executes Rust nodes by calling the {@code cerulion} command, and checks what it answers. */
@NullMarked
package dev.reprise.engine.candidate.cerulion;

import org.jspecify.annotations.NullMarked;
