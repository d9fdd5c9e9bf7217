package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.LimitException;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.SpaceFullException;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.value.Measure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds all of an engine's spaces to its limits. Every check comes before any change. */
final class Budget {
  Limits limits;

  // Read on every write, so kept out of the array in Limits.
  private long maxFields;
  private long maxTupleBytes;
  private long maxNesting;
  private long maxBytes;

  /** What stored tuples may grow to, and why if that is less than the memory limit. */
  long room;

  String roomReason = "";

  long storedBytes;
  long transactions;
  private long waiters;
  private long waitingBytes;

  Budget(Limits limits) {
    setLimits(limits);
  }

  /** What is there already stays, even if it is past the new limits. */
  void setLimits(Limits limits) {
    this.limits = limits;
    maxFields = limits.get(Limit.FIELDS);
    maxTupleBytes = limits.get(Limit.TUPLE_BYTES);
    maxNesting = limits.get(Limit.NESTING);
    maxBytes = limits.get(Limit.MEMORY);
    setRoom(maxBytes, "");
  }

  void setRoom(long bytes, String reason) {
    room = Math.clamp(bytes, 0, maxBytes);
    roomReason = reason;
  }

  /** Returns what a stored tuple takes of the budget. */
  static long weightOf(Tuple tuple) {
    return tuple.weight() + Measure.BYTES_PER_OBJECT;
  }

  /** Checks the limits on one tuple, and returns its weight. */
  long admit(Tuple tuple) {
    if (tuple.size() > maxFields
        || tuple.encodedSize() > maxTupleBytes
        || tuple.depth() > maxNesting) {
      limits.check(Limit.FIELDS, tuple.size());
      limits.check(Limit.TUPLE_BYTES, tuple.encodedSize());
      limits.check(Limit.NESTING, tuple.depth());
    }
    return weightOf(tuple);
  }

  long admit(List<Write> writes) {
    long weight = 0;
    for (int i = 0; i < writes.size(); i++) {
      weight += admit(writes.get(i).tuple());
    }
    return weight;
  }

  void admit(Template template) {
    if (template.arity() > maxFields) {
      throw limits.refusal(Limit.FIELDS, template.arity());
    }
    if (template.encodedSizeAtMost() > maxTupleBytes) {
      TemplateSize size = new TemplateSize(template);
      limits.check(Limit.TUPLE_BYTES, size.bytes);
      limits.check(Limit.NESTING, size.depth);
      // Binding costs the square of their number, and a map's entries could hold a million.
      if (size.variables > maxFields) {
        throw new LimitException(
            size.variables + " variables in a template is past the limit fields=" + maxFields);
      }
    }
  }

  /**
   * Returns whether {@code growth} more bytes fit. A step that grows nothing always does, and a
   * transaction may count on what its commit frees.
   */
  boolean hasRoom(long growth, @Nullable OpenTransaction transaction) {
    if (growth <= 0 || storedBytes + growth <= room) {
      return true;
    }
    return transaction != null
        && (transaction.writtenBytes + growth <= transaction.takenBytes
            || storedBytes + growth - transaction.takenBytes <= room);
  }

  void checkRoom(long growth, @Nullable OpenTransaction transaction) {
    if (!hasRoom(growth, transaction)) {
      throw new SpaceFullException(
          "the space is full: "
              + growth
              + " more bytes on top of "
              + storedBytes
              + (room < maxBytes
                  ? " is past the " + room + " there is room for: " + roomReason
                  : " is past the limit memory=" + maxBytes));
    }
  }

  /** Counts a blocked call. What blocked calls hold has a budget of its own, of the same size. */
  void addWaiter(long weight) {
    limits.check(Limit.WAITERS, waiters + 1);
    if (waitingBytes + weight > maxBytes) {
      throw new SpaceFullException(
          "the space is full: blocked calls would hold "
              + (waitingBytes + weight)
              + " bytes, past the limit memory="
              + maxBytes);
    }
    waiters++;
    waitingBytes += weight;
  }

  /** Serving a blocked call can open a lease, which starts from the time. */
  boolean hasWaiters() {
    return waiters > 0;
  }

  void removeWaiter(long weight) {
    waiters--;
    waitingBytes -= weight;
  }

  /** Returns roughly what a command's templates and tuples take while it waits. */
  static long weightOf(Command command, List<Input> inputs) {
    long weight = 0;
    for (Input input : inputs) {
      for (int i = 0; i < input.template().arity(); i++) {
        weight += weightOf(input.template().get(i));
      }
    }
    if (command instanceof Command.WriteAll batch) {
      for (Write write : batch.writes()) {
        weight += weightOf(write.tuple());
      }
    } else if (command instanceof Command.WriteIfAbsent conditional) {
      weight += weightOf(conditional.write().tuple());
    } else if (command instanceof Command.Replace replace) {
      weight += weightOf(replace.write().tuple());
    } else if (command instanceof Command.Exchange exchange) {
      for (Output output : exchange.outputs()) {
        for (Object field : output.fields()) {
          weight += weightOfValue(field);
        }
      }
    }
    return weight;
  }

  private static long weightOf(Match match) {
    long weight = Measure.BYTES_PER_OBJECT;
    if (match instanceof Match.Equal equal) {
      weight += weightOfValue(equal.value());
    } else if (match instanceof Match.Range range) {
      weight += weightOfValue(range.low()) + weightOfValue(range.high());
    } else if (match instanceof Match.OneOf oneOf) {
      weight += weightOfValue(oneOf.values());
    } else if (match instanceof Match.Regex regex) {
      weight *= 2L * regex.pattern().programSize() + 8;
    } else if (match instanceof Match.Subject subject) {
      weight = weight * subject.words().size() + subject.pattern().length();
    } else if (match instanceof Match.Bind bind) {
      weight += bind.variable().length() + weightOf(bind.match());
    } else if (match instanceof Match.Has has) {
      for (var entry : has.entries().entrySet()) {
        weight += weightOfValue(entry.getKey()) + weightOf(entry.getValue());
      }
    }
    return weight;
  }

  private static long weightOfValue(@Nullable Object value) {
    return Measure.weight(Measure.of(value));
  }
}
