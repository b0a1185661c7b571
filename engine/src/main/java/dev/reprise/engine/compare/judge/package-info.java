/** The last stage of comparing: which differences fail, and which of those are causes. */
@NullMarked
package dev.reprise.engine.compare.judge;

import org.jspecify.annotations.NullMarked;
