/** Reads a workspace's commit and history from git. */
@NullMarked
package dev.reprise.engine.workspace.git;

import org.jspecify.annotations.NullMarked;
