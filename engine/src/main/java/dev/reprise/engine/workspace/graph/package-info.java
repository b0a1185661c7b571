/** Graphs as their files give them, and nodes as they declare themselves. */
@NullMarked
package dev.reprise.engine.workspace.graph;

import org.jspecify.annotations.NullMarked;
