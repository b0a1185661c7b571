/** What {@code benchmarks/run} needs in Java, and the inner loops under JMH. */
@NullMarked
package dev.reprise.benchmarks;

import org.jspecify.annotations.NullMarked;
