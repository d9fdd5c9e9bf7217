/**
 * The deterministic state machine behind every kind of space. Start at {@link
 * dev.dengon.engine.Engine}.
 */
@NullMarked
package dev.dengon.engine;

import org.jspecify.annotations.NullMarked;
