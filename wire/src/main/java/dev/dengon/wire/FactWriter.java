package dev.dengon.wire;

import dev.dengon.command.Fact;
import dev.dengon.command.Fact.Stored;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessagePacker;

/** Writes a snapshot's frames. Requests and replies follow their facts in their wire forms. */
final class FactWriter {
  static final int END = 0;
  static final int BASICS = 1;
  static final int CALLER = 2;
  static final int CLIENT = 3;
  static final int KEPT = 4;
  static final int SPACE = 5;
  static final int TUPLES = 6;
  static final int STORED = 7;
  static final int TRANSACTION = 8;
  static final int READERS = 9;
  static final int PENDING = 10;
  static final int WAITING = 11;

  /** A state's number is its place here. */
  static final List<Stored.State> STATES =
      List.of(
          Stored.State.AVAILABLE,
          Stored.State.HELD,
          Stored.State.UNCOMMITTED,
          Stored.State.DELAYED,
          Stored.State.DEAD);

  /** How much is gathered for one write, and the size past which a frame of tuples ends. */
  private static final int CHUNK_BYTES = 128 << 10;

  private final FrameOutput output = new FrameOutput();
  private final ValueWriter values = new ValueWriter(output);
  private final RequestWriter requests = new RequestWriter(output);
  private final ReplyWriter replies = new ReplyWriter(output);
  private final MessagePacker packer = output.packer;
  private final OutputStream stream;

  FactWriter(OutputStream stream) {
    this.stream = stream;
  }

  void writeAll(List<Fact> facts) throws IOException {
    output.frame(
        () -> packer.packArrayHeader(2).packString(Snapshots.MAGIC).packInt(Snapshots.VERSION));
    for (Fact fact : facts) {
      write(fact);
    }
    frame(() -> header(END, 0));
    drain();
  }

  private void write(Fact fact) throws IOException {
    switch (fact) {
      case Stored stored -> frame(() -> stored(stored));
      case Fact.Tuples run -> tuples(run);
      case Fact.Basics basics -> frame(() -> basics(basics));
      case Fact.Caller caller -> frame(() -> caller(caller));
      case Fact.Client client -> frame(() -> client(client));
      case Fact.Kept kept -> kept(kept);
      case Fact.Space space -> frame(() -> space(space));
      case Fact.Transaction transaction -> frame(() -> transaction(transaction));
      case Fact.Readers readers -> frame(() -> readers(readers));
      case Fact.Pending pending -> frame(() -> pending(pending));
      case Fact.Waiting call -> {
        frame(() -> header(WAITING, 0));
        requests.command(call.requestId(), call.transaction(), call.command());
        frame(() -> waiting(call));
      }
    }
  }

  private void basics(Fact.Basics basics) throws IOException {
    header(BASICS, 7).packLong(basics.now()).packLong(basics.nextId());
    packer.packLong(basics.nextRank()).packLong(basics.nextOrder());
    values.limits(basics.limits());
    packer.packLong(basics.room());
    values.string(basics.roomReason());
  }

  private void caller(Fact.Caller caller) throws IOException {
    header(CALLER, 3);
    values.string(caller.name());
    values.string(caller.space());
    packer.packBoolean(caller.closed());
  }

  private void client(Fact.Client client) throws IOException {
    header(CLIENT, 8).packLong(client.id()).packInt(client.caller());
    values.value(client.secret());
    packer.packLong(client.leaseMillis()).packLong(client.lastHeard());
    alarm(client.lease());
    packer.packLong(client.acknowledged());
    values.value(client.connection());
  }

  private void kept(Fact.Kept kept) throws IOException {
    frame(() -> header(KEPT, 0));
    for (int from = 0; from != ReplyWriter.DONE; drainIfFull()) {
      from = replies.part(kept.requestId(), kept.reply(), true, from);
    }
  }

  private void space(Fact.Space space) throws IOException {
    header(SPACE, 3);
    values.string(space.name());
    numbers(space.callers());
    alarm(space.deadlockCheck());
  }

  private void tuples(Fact.Tuples run) throws IOException {
    for (int end = 0; end < run.ids().length; ) {
      int from = end;
      for (long bytes = 0; end < run.ids().length && bytes < CHUNK_BYTES; end++) {
        bytes += run.tuples()[end].encodedSize();
      }
      int to = end;
      frame(
          () -> {
            boolean expiring = run.expiries().length > 0;
            header(TUPLES, expiring ? 3 : 2)
                .packInt(run.priority())
                .packArrayHeader(2 * (to - from));
            for (int i = from; i < to; i++) {
              packer.packLong(run.ids()[i] - (i == from ? 0 : run.ids()[i - 1]));
              values.tuple(run.tuples()[i]);
            }
            if (expiring) {
              numbers(Arrays.copyOfRange(run.expiries(), 2 * from, 2 * to));
            }
          });
    }
  }

  private void stored(Stored stored) throws IOException {
    header(STORED, 8).packLong(stored.id()).packInt(stored.priority());
    values.tuple(stored.tuple());
    packer.packInt(STATES.indexOf(stored.state()));
    alarm(stored.expiry());
    alarm(stored.delay());
    packer.packInt(stored.owner());
    Stored.Failures failures = stored.failures();
    if (failures == null) {
      packer.packNil();
    } else {
      packer.packArrayHeader(3).packInt(failures.attempts());
      values.string(failures.error());
      packer.packLong(failures.time());
    }
  }

  private void transaction(Fact.Transaction transaction) throws IOException {
    header(TRANSACTION, 10).packLong(transaction.id()).packInt(transaction.caller());
    values.options(transaction.options());
    packer.packLong(transaction.openedAt());
    alarm(transaction.lease());
    values.inputs(transaction.claim());
    packer.packInt(transaction.attempt()).packLong(transaction.firstInput());
    numbers(transaction.locked());
    numbers(transaction.read());
  }

  private void readers(Fact.Readers readers) throws IOException {
    header(READERS, 2).packLong(readers.tuple());
    numbers(readers.transactions());
  }

  private void pending(Fact.Pending pending) throws IOException {
    header(PENDING, 3);
    numbers(pending.contended());
    numbers(pending.writers());
    numbers(pending.blocked());
  }

  private void waiting(Fact.Waiting call) throws IOException {
    packer.packArrayHeader(6).packLong(call.client()).packLong(call.rank()).packLong(call.since());
    alarm(call.timeout());
    values.value(call.refusal());
    Fact.Waiting.Line line = call.line();
    if (line == null) {
      packer.packNil();
    } else {
      packer.packArrayHeader(3);
      values.inputs(line.inputs());
      packer.packInt(line.watchedInput());
      numbers(line.keys());
    }
  }

  private void alarm(Fact.@Nullable Alarm alarm) throws IOException {
    if (alarm == null) {
      packer.packNil();
    } else if (alarm.equals(Fact.Alarm.NEVER)) {
      packer.packArrayHeader(0);
    } else {
      packer.packArrayHeader(2).packLong(alarm.deadline()).packLong(alarm.order());
    }
  }

  private void numbers(long[] numbers) throws IOException {
    packer.packArrayHeader(numbers.length);
    for (long number : numbers) {
      packer.packLong(number);
    }
  }

  private MessagePacker header(int code, int arguments) throws IOException {
    return packer.packArrayHeader(1 + arguments).packInt(code);
  }

  private void frame(FrameOutput.Body body) throws IOException {
    output.frame(body);
    drainIfFull();
  }

  private void drainIfFull() throws IOException {
    if (output.size() >= CHUNK_BYTES) {
      drain();
    }
  }

  private void drain() throws IOException {
    stream.write(output.array(), 0, output.size());
    output.clear();
  }
}
