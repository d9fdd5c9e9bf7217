/** Spaces in this JVM: the engine under a lock, with no encoding and no hand-off. */
@NullMarked
package dev.dengon.memory;

import org.jspecify.annotations.NullMarked;
