package dev.dengon.benchmarks.harness;

import java.util.concurrent.Callable;

/**
 * One party to a workload.
 *
 * @param start sets the side up; it is not called if the side is left out
 */
public record Side<T>(String label, Callable<T> start) {}
