/** Workers, counters, semaphores, barriers, streams and stacks that work on any kind of space. */
@NullMarked
package dev.dengon.patterns;

import org.jspecify.annotations.NullMarked;
