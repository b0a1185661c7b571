/** Ordering, locators and bounded memory for any container that can be read in blocks. */
@NullMarked
package dev.reprise.mcap.container.block;

import org.jspecify.annotations.NullMarked;
