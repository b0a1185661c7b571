/** The strict YAML reader for every file that users type. */
@NullMarked
package dev.reprise.mcap.schema.yaml;

import org.jspecify.annotations.NullMarked;
