/** Generates the Python package that Python nodes import. */
@NullMarked
package dev.reprise.engine.workspace.python;

import org.jspecify.annotations.NullMarked;
