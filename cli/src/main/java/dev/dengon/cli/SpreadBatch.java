package dev.dengon.cli;

import dev.dengon.DengonException;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.Space;
import dev.dengon.Transaction;
import dev.dengon.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a batch that may span partitions, so that a refusal still leaves all of it unwritten. */
final class SpreadBatch {
  private SpreadBatch() {}

  /** Throws OutcomeUnknownException if only some of the batch may have been written. */
  static void write(Space space, List<Write> writes) {
    Collection<List<Write>> parts =
        writes.stream()
            .collect(Collectors.groupingBy(write -> space.partitionOf(write.tuple())))
            .values();
    if (parts.size() <= 1) {
      space.writeBatch(writes);
      return;
    }
    List<Transaction> transactions = new ArrayList<>();
    try {
      for (List<Write> part : parts) {
        transactions.add(space.begin());
        // Asking for an id sends the writes, so any refusal comes before the first commit.
        var _ = transactions.getLast().writeBatch(part).getFirst().id();
      }
      commitAll(transactions);
    } finally {
      transactions.forEach(Transaction::close);
    }
  }

  private static void commitAll(List<Transaction> transactions) {
    try {
      transactions.forEach(Transaction::commit);
    } catch (DengonException e) {
      throw new OutcomeUnknownException(
          "not every partition confirmed its tuples: " + e.getMessage());
    }
  }
}
