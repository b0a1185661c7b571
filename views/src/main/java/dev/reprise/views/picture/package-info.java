/** The selected frame as a picture: images, video and detection boxes. */
@NullMarked
package dev.reprise.views.picture;

import org.jspecify.annotations.NullMarked;
