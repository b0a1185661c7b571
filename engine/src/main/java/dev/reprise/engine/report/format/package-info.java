/** The written forms of a report, each made from its records alone. */
@NullMarked
package dev.reprise.engine.report.format;

import org.jspecify.annotations.NullMarked;
