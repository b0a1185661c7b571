/** The child JVM: it constructs the nodes, steps the scheduler and sends back what happens. */
@NullMarked
package dev.reprise.engine.runtime.host;

import org.jspecify.annotations.NullMarked;
