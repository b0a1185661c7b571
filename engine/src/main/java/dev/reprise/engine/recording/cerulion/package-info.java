/** The records that only Cerulion's recorder writes. */
@NullMarked
package dev.reprise.engine.recording.cerulion;

import org.jspecify.annotations.NullMarked;
