/** The selected frame as a picture: images, detection boxes, scans and point clouds. */
@NullMarked
package dev.reprise.views.picture;

import org.jspecify.annotations.NullMarked;
