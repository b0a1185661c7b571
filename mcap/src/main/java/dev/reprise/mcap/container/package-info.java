/** What a recording is, whatever container holds it. */
@NullMarked
package dev.reprise.mcap.container;

import org.jspecify.annotations.NullMarked;
