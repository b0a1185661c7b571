/** Reports for people and CI servers, each made from the JSON report alone. */
@NullMarked
package dev.reprise.engine.report.format;

import org.jspecify.annotations.NullMarked;
