/** Times the sides of a workload in turn and reports on them. It knows no particular workload. */
@NullMarked
package dev.dengon.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
