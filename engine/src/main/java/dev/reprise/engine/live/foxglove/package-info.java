/** The Foxglove WebSocket protocol: playing recordings, serving live runs, and feeding them. */
@NullMarked
package dev.reprise.engine.live.foxglove;

import org.jspecify.annotations.NullMarked;
