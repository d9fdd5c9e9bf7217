/** The workloads of {@code dengon bench}, and the servers that they start. */
@NullMarked
package dev.dengon.benchmarks;

import org.jspecify.annotations.NullMarked;
