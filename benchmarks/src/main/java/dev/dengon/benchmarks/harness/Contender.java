package dev.dengon.benchmarks.harness;

/** A side that is set up and can be timed again and again. */
@FunctionalInterface
public interface Contender {
  /** Runs one window, and throws if its result is wrong. */
  Sample run(Window window) throws Exception;
}
