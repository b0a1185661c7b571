/** Changes one value in YAML text and leaves the rest as it was typed. */
@NullMarked
package dev.reprise.editor.yaml;

import org.jspecify.annotations.NullMarked;
