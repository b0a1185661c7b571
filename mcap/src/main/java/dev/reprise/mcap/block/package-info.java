/** Ordering, locators and bounded memory for any container that can be read in blocks. */
@NullMarked
package dev.reprise.mcap.block;

import org.jspecify.annotations.NullMarked;
