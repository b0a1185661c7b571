/** Nodes that are child processes, in any language, and the protocol they speak. */
@NullMarked
package dev.reprise.engine.runtime.processnode;

import org.jspecify.annotations.NullMarked;
