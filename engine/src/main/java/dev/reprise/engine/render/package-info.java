/** Reports for people and CI servers, each made from the JSON report alone. */
@NullMarked
package dev.reprise.engine.render;

import org.jspecify.annotations.NullMarked;
