/** What a recording is, whatever container holds it. */
@NullMarked
package dev.reprise.mcap.recording;

import org.jspecify.annotations.NullMarked;
