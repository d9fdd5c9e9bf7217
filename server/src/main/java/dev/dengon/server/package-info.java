/** Serves spaces over the native protocol. Start at {@link dev.dengon.server.Server}. */
@NullMarked
package dev.dengon.server;

import org.jspecify.annotations.NullMarked;
