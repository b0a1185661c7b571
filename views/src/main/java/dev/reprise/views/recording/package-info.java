/** What each open recording says about itself: its facts and its attachments. */
@NullMarked
package dev.reprise.views.recording;

import org.jspecify.annotations.NullMarked;
