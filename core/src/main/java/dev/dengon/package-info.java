/** Dengon's API. Start at {@link dev.dengon.Space}. */
@NullMarked
package dev.dengon;

import org.jspecify.annotations.NullMarked;
