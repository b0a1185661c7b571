/** Reads graph files, and checks them against the ports that their nodes declare. */
@NullMarked
package dev.reprise.engine.workspace.graph;

import org.jspecify.annotations.NullMarked;
