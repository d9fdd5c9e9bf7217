/** Finds the tuples for a template, and the templates for a tuple, without looking at the rest. */
@NullMarked
package dev.dengon.engine.index;

import org.jspecify.annotations.NullMarked;
