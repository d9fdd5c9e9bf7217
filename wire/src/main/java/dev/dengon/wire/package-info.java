/** The native protocol, as {@code docs/protocol.md} describes it. Not part of the API. */
@NullMarked
package dev.dengon.wire;

import org.jspecify.annotations.NullMarked;
