/** The example that `reprise demo` records and changes. */
@NullMarked
package dev.reprise.app.demo;

import org.jspecify.annotations.NullMarked;
