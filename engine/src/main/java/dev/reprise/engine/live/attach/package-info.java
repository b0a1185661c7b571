/** Lets a command record or capture a graph that another command of the same user is running. */
@NullMarked
package dev.reprise.engine.live.attach;

import org.jspecify.annotations.NullMarked;
