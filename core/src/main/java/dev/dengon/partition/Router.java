package dev.dengon.partition;

import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.Template;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Partitioning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out which partitions a command concerns, as a set with one bit for each. It refuses a
 * command that would have to act on several in one step.
 */
record Router(String space, Partitioning partitioning) {
  /** Returns no partition for a command that names no tuple. */
  long partitionsOf(Command command) {
    return switch (command) {
      case Command.WriteAll batch -> ofWrites(batch.writes());
      case Command.Commit commit -> ofWrites(commit.writes());
      case Command.WriteIfAbsent write -> ofBoth(write.template(), write.write());
      case Command.Replace replace -> ofBoth(replace.template(), replace.write());
      case Command.Fetch fetch -> of(fetch.template());
      case Command.Count count -> of(count.template());
      case Command.Clear clear -> of(clear.template());
      case Command.ListDead list -> of(list.template());
      case Command.RetryDead retry -> of(retry.template());
      case Command.PurgeDead purge -> of(purge.template());
      case Command.Acquire claim -> ofJoin(claim.inputs());
      case Command.Exchange exchange -> ofExchange(exchange);
      case Command.Renew renew -> ofId(renew.id());
      case Command.Cancel cancel -> ofId(cancel.id());
      case Command.Reschedule later -> ofId(later.id());
      case Command.Inspect _, Command.Dump _ -> all();
      default -> 0;
    };
  }

  /** Returns the refusal of something that is not confined to one partition. */
  IllegalArgumentException refusal(String problem, String remedy) {
    return new IllegalArgumentException(
        "the space %s is %s (counted from 0), and %s. To keep it in one partition, %s"
            .formatted(space, Partitioning.describe(partitioning), problem, remedy));
  }

  private long all() {
    return -1L >>> (Long.SIZE - partitioning.count());
  }

  private long ofId(long id) {
    int partition = Ids.partitionOf(id);
    return partition < partitioning.count() ? 1L << partition : 0;
  }

  private long ofKey(@Nullable Object key) {
    return 1L << partitioning.partitionOfKey(key);
  }

  private long of(Write write) {
    return 1L << partitioning.partitionOf(write.tuple());
  }

  private long ofWrites(List<Write> writes) {
    long partitions = 0;
    for (Write write : writes) {
      partitions |= of(write);
      if (Long.bitCount(partitions) > 1) {
        throw refusal(
            "this batch writes "
                + writes.getFirst().tuple()
                + " and "
                + write.tuple()
                + " to different ones",
            "give its tuples the same key, or make a batch for each partitionOf(tuple)");
      }
    }
    return partitions;
  }

  private long ofBoth(Template template, Write write) {
    long partitions = of(write);
    if (of(template) != partitions) {
      throw refusal(
          template + " looks beyond the partition of " + write.tuple(),
          "give the template the tuple's key");
    }
    return partitions;
  }

  private long of(Template template) {
    if (template.arity() > partitioning.keyField()) {
      return of(template.get(partitioning.keyField()));
    }
    return template.isOpenEnded() ? all() : 1L << Partitioning.KEYLESS;
  }

  private long of(Match key) {
    return switch (key) {
      case Match.Equal equal -> ofKey(equal.value());
      case Match.Bind bind -> of(bind.match());
      case Match.OneOf choice when !choice.values().isEmpty() ->
          choice.values().stream().mapToLong(this::ofKey).reduce(0, (a, b) -> a | b);
      default -> all();
    };
  }

  private long ofJoin(List<Input> inputs) {
    if (inputs.isEmpty()) {
      return 0;
    }
    Input first = inputs.getFirst();
    long partitions = of(first.template());
    String variable = keyVariable(first);
    for (Input input : inputs.subList(1, inputs.size())) {
      boolean sharesKey = variable != null && variable.equals(keyVariable(input));
      if (!sharesKey && (Long.bitCount(partitions) > 1 || of(input.template()) != partitions)) {
        throw refusal(
            "this join may find "
                + first.template()
                + " and "
                + input.template()
                + " in different ones",
            "give every input the same key, or the same variable as its key, such as bind(\"key\")");
      }
    }
    return partitions;
  }

  private long ofExchange(Command.Exchange exchange) {
    long partitions = ofJoin(exchange.inputs());
    for (Output output : exchange.outputs()) {
      if (partitions != 0 && !staysWith(exchange.inputs(), partitions, output.fields())) {
        throw refusal(
            "this exchange may write outside the partition of its inputs",
            "give every output the inputs' key, as a value or as valueOf the variable that binds it");
      }
    }
    return partitions;
  }

  private boolean staysWith(List<Input> inputs, long partitions, List<@Nullable Object> output) {
    if (output.size() <= partitioning.keyField()) {
      return partitions == 1L << Partitioning.KEYLESS;
    }
    Object key = output.get(partitioning.keyField());
    return key instanceof Output.Variable variable
        ? variable.addend() == null
            && inputs.stream().anyMatch(input -> variable.name().equals(keyVariable(input)))
        : partitions == ofKey(key);
  }

  private @Nullable String keyVariable(Input input) {
    return input.template().arity() > partitioning.keyField()
            && input.template().get(partitioning.keyField()) instanceof Match.Bind bind
        ? bind.variable()
        : null;
  }
}
