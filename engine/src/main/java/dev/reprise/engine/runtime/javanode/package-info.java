/** Java nodes: loading them apart from Reprise, and the API as they see it. */
@NullMarked
package dev.reprise.engine.runtime.javanode;

import org.jspecify.annotations.NullMarked;
