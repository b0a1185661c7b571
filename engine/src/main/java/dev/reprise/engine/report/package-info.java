/** A verdict in each of its written forms. */
@NullMarked
package dev.reprise.engine.report;

import org.jspecify.annotations.NullMarked;
