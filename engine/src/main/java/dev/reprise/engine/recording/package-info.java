/** What a recording holds besides its messages: traces, indexes and delivery logs. */
@NullMarked
package dev.reprise.engine.recording;

import org.jspecify.annotations.NullMarked;
