/** Durable and replicated spaces: the engine as a Ratis state machine. */
@NullMarked
package dev.dengon.raft;

import org.jspecify.annotations.NullMarked;
