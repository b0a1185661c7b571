/** The Python side of a workspace: the client, message classes, and the interpreter. */
@NullMarked
package dev.reprise.engine.pynode;

import org.jspecify.annotations.NullMarked;
