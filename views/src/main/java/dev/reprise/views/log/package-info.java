/** What the compiler and the nodes print. */
@NullMarked
package dev.reprise.views.log;

import org.jspecify.annotations.NullMarked;
