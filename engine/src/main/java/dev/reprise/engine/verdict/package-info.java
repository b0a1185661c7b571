/** The one result of every comparison, from which exit codes, reports and the window follow. */
@NullMarked
package dev.reprise.engine.verdict;

import org.jspecify.annotations.NullMarked;
