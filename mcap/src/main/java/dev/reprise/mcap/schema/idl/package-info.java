/** Types defined in OMG IDL, and the text that defines them. */
@NullMarked
package dev.reprise.mcap.schema.idl;

import org.jspecify.annotations.NullMarked;
