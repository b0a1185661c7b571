/** What git knows of a workspace, and what a recording kept of that. */
@NullMarked
package dev.reprise.engine.workspace.git;

import org.jspecify.annotations.NullMarked;
