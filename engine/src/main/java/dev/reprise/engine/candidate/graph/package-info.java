/** Re-executes a recorded graph against today's code. */
@NullMarked
package dev.reprise.engine.candidate.graph;

import org.jspecify.annotations.NullMarked;
