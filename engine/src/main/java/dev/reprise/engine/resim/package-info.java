/** Re-executes a recorded graph against today's code. */
@NullMarked
package dev.reprise.engine.resim;

import org.jspecify.annotations.NullMarked;
