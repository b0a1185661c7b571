/** Reading and writing files so that nothing is lost. */
@NullMarked
package dev.reprise.engine.files;

import org.jspecify.annotations.NullMarked;
