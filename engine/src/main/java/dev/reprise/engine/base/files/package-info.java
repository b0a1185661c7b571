/** Reading and writing files so that nothing is lost. */
@NullMarked
package dev.reprise.engine.base.files;

import org.jspecify.annotations.NullMarked;
