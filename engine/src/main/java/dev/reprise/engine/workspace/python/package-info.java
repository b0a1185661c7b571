/** The Python side of a workspace: the client, message classes, and the interpreter. */
@NullMarked
package dev.reprise.engine.workspace.python;

import org.jspecify.annotations.NullMarked;
