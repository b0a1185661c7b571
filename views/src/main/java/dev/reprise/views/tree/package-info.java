/** The searchable tree of topics, fields and nodes. */
@NullMarked
package dev.reprise.views.tree;

import org.jspecify.annotations.NullMarked;
