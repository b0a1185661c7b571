/** What every other group uses: exit codes, errors for users, and cancelling. */
@NullMarked
package dev.reprise.engine.base;

import org.jspecify.annotations.NullMarked;
