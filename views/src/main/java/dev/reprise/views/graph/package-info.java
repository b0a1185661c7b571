/** The graph coloured by its verdict, and the way from a frame to its cause. */
@NullMarked
package dev.reprise.views.graph;

import org.jspecify.annotations.NullMarked;
