/** Both runs in space: trajectories, transforms, scans, clouds, grids and markers. */
@NullMarked
package dev.reprise.views.scene;

import org.jspecify.annotations.NullMarked;
