/** The result of a check as a tree of records, which Jackson binds, and the sentences in it. */
@NullMarked
package dev.reprise.engine.report;

import org.jspecify.annotations.NullMarked;
