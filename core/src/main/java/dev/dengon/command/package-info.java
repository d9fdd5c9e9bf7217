/** What can be asked of the engine, and what it answers. Not part of the API. */
@NullMarked
package dev.dengon.command;

import org.jspecify.annotations.NullMarked;
