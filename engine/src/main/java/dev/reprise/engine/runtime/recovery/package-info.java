/** Copies the intact start of a killed, cut or lossy recording into a valid one. */
@NullMarked
package dev.reprise.engine.runtime.recovery;

import org.jspecify.annotations.NullMarked;
