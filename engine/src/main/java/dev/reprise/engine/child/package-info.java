/** Child processes that cannot outlive the one that started them. */
@NullMarked
package dev.reprise.engine.child;

import org.jspecify.annotations.NullMarked;
