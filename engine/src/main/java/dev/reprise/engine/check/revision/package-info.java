/** Other revisions of the workspace: checking one out, building it, and running Reprise in it. */
@NullMarked
package dev.reprise.engine.check.revision;

import org.jspecify.annotations.NullMarked;
