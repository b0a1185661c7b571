/**
 * What generated message classes are made of. Nodes must not use it: it changes between releases.
 */
@NullMarked
package dev.reprise.node.internal;

import org.jspecify.annotations.NullMarked;
