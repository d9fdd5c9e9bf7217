/** Short programs to learn from, each of which checks its own result. */
@NullMarked
package dev.dengon.examples;

import org.jspecify.annotations.NullMarked;
