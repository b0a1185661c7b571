/** What a recording holds besides its topics: the scheduler trace and the attachments. */
@NullMarked
package dev.reprise.engine.recording.trace;

import org.jspecify.annotations.NullMarked;
