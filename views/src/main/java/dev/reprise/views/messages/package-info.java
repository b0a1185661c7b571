/** What the robot logged, and its diagnostics, with the lines that only one run has. */
@NullMarked
package dev.reprise.views.messages;

import org.jspecify.annotations.NullMarked;
