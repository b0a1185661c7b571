/** The one result of every comparison, from which exit codes, reports and the window follow. */
@NullMarked
package dev.reprise.engine.compare.verdict;

import org.jspecify.annotations.NullMarked;
