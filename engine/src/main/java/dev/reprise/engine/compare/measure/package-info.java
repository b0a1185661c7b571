/** The second stage of comparing: how two frames differ, with no opinion on whether it matters. */
@NullMarked
package dev.reprise.engine.compare.measure;

import org.jspecify.annotations.NullMarked;
