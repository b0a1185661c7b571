/** The one door to Chronicle Bytes. */
@NullMarked
package dev.reprise.mcap.offheap;

import org.jspecify.annotations.NullMarked;
