/**
 * One judgement from its request to its lines, exit code and report, whatever goes wrong on the
 * way.
 */
@NullMarked
package dev.reprise.engine.check;

import org.jspecify.annotations.NullMarked;
