/**
 * What a node is written against. This package is public: it only ever grows. Reprise implements
 * every interface here except {@link dev.reprise.node.Node} and {@link
 * dev.reprise.node.SignalSource}.
 */
@NullMarked
package dev.reprise.node;

import org.jspecify.annotations.NullMarked;
