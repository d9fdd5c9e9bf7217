/** The same few verbs on Dengon and on each peer, so that one loop drives every side. */
@NullMarked
package dev.dengon.benchmarks.channels;

import org.jspecify.annotations.NullMarked;
