/** Child processes that cannot outlive the one that started them. */
@NullMarked
package dev.reprise.engine.base.process;

import org.jspecify.annotations.NullMarked;
