/** The Foxglove WebSocket protocol: playing recordings, serving live runs, and feeding them. */
@NullMarked
package dev.reprise.engine.serve;

import org.jspecify.annotations.NullMarked;
