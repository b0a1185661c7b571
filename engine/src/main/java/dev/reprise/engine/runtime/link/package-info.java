/** What passes between Reprise and the child JVM in which nodes run. */
@NullMarked
package dev.reprise.engine.runtime.link;

import org.jspecify.annotations.NullMarked;
