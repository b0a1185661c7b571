/** Finds and creates workspaces: folders of graphs, nodes and schemas. */
@NullMarked
package dev.reprise.engine.workspace;

import org.jspecify.annotations.NullMarked;
