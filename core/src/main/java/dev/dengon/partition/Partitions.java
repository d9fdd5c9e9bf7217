package dev.dengon.partition;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Command;
import dev.dengon.command.Receiver;
import dev.dengon.command.Reply;
import dev.dengon.spi.Backend;
import dev.dengon.spi.Call;
import dev.dengon.spi.Caller;
import java.util.List;
import java.util.stream.IntStream;

/** The way to each partition of one space. Callers see only the ids of the whole space. */
record Partitions(List<Backend> backends) {
  /** Lists a set that has one bit for each partition. */
  static int[] members(long partitions) {
    return IntStream.range(0, Long.SIZE).filter(i -> (partitions >>> i & 1) != 0).toArray();
  }

  /** Makes a call and sees it through. An interrupt only cuts a wait short, and stays set. */
  Reply ask(int partition, long transaction, Command command) {
    Call call = new Call(Ids.local(transaction), Ids.inbound(command));
    return Ids.outbound(partition, command, Caller.await(backends.get(partition), call));
  }

  /** Starts a call, and returns the way to withdraw it. */
  Runnable start(int partition, long transaction, Command request, Receiver receiver) {
    Call call =
        new Call(Ids.local(transaction), Ids.inbound(request)) {
          @Override
          public void wake() {
            receiver.receive(Ids.outbound(partition, request, requireNonNull(reply())));
          }
        };
    Backend backend = backends.get(partition);
    backend.submit(call);
    return () -> backend.withdraw(call);
  }
}
