/** The seam between a server's edge and where its events are put in order. Not part of the API. */
@NullMarked
package dev.dengon.journal;

import org.jspecify.annotations.NullMarked;
