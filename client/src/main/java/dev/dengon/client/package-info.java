/** Opens {@code dengon://} spaces. Users reach it through {@code Space.open}. */
@NullMarked
package dev.dengon.client;

import org.jspecify.annotations.NullMarked;
