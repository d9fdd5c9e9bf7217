/** What a kind of space must supply, and the {@code Space} built on it. Not part of the API. */
@NullMarked
package dev.dengon.spi;

import org.jspecify.annotations.NullMarked;
