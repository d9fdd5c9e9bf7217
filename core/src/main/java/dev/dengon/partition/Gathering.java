package dev.dengon.partition;

import dev.dengon.Status;
import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sends a command that never waits to several partitions at once, and adds up their replies. */
record Gathering(Partitions partitions, String space, int groups) {
  Reply run(long candidates, Command command) {
    Map<Integer, CompletableFuture<Reply>> pending = new LinkedHashMap<>();
    for (int partition : Partitions.members(candidates)) {
      CompletableFuture<Reply> reply = new CompletableFuture<>();
      pending.put(partition, reply);
      var _ = partitions.start(partition, 0, command, reply::complete);
    }
    List<Reply> replies = pending.values().stream().map(CompletableFuture::join).toList();
    return replies.stream()
        .filter(Reply.Failure.class::isInstance)
        .findFirst()
        .orElseGet(() -> merge(command, replies));
  }

  private Reply merge(Command command, List<Reply> replies) {
    return switch (command) {
      case Command.Fetch fetch -> {
        List<Tuple> tuples =
            items(replies, Reply.Tuples.class, Reply.Tuples::tuples).limit(fetch.limit()).toList();
        yield tuples.isEmpty() ? Reply.NONE : new Reply.Tuples(tuples);
      }
      case Command.Dump _ ->
          new Reply.Dumped(items(replies, Reply.Dumped.class, Reply.Dumped::writes).toList());
      case Command.ListDead _ ->
          new Reply.DeadLetters(
              items(replies, Reply.DeadLetters.class, Reply.DeadLetters::letters).toList());
      case Command.Inspect _ -> {
        List<Status> parts =
            replies.stream().map(reply -> ((Reply.Inspected) reply).status()).toList();
        yield new Reply.Inspected(Statuses.merge(space, groups, parts));
      }
      default ->
          new Reply.Numeric(
              replies.stream().mapToLong(reply -> ((Reply.Numeric) reply).value()).sum());
    };
  }

  private static <R, T> Stream<T> items(
      List<Reply> replies, Class<R> type, Function<R, List<T>> items) {
    return replies.stream()
        .filter(type::isInstance)
        .map(type::cast)
        .map(items)
        .flatMap(List::stream);
  }
}
