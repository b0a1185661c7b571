/** Reads the reports and verdict files that Cerulion writes. */
@NullMarked
package dev.reprise.engine.report.cerulion;

import org.jspecify.annotations.NullMarked;
