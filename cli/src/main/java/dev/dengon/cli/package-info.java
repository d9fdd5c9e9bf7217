/** The {@code dengon} command, described in {@code docs/shell.md}. */
@NullMarked
package dev.dengon.cli;

import org.jspecify.annotations.NullMarked;
