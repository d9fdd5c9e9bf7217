package dev.dengon.wire;

import dev.dengon.Template;
import dev.dengon.command.Command;
import dev.dengon.command.Hello;
import java.io.IOException;
import org.msgpack.core.MessagePacker;

/** Writes what a client sends. Each request also says how many kept replies have been received. */
public final class RequestWriter {
  private final FrameOutput output;
  private final ValueWriter values;
  private final MessagePacker packer;
  private long id;
  private long received;
  private long transaction;

  public RequestWriter(FrameOutput output) {
    this.output = output;
    this.values = new ValueWriter(output);
    this.packer = output.packer;
  }

  public void hello(Hello hello) {
    output.frame(
        () -> {
          packer.packArrayHeader(8);
          values.string(Protocol.GREETING);
          packer.packInt(Protocol.VERSION);
          values.hello(hello);
        });
  }

  /** Sets the count that the following requests carry. */
  public void acknowledge(long received) {
    this.received = received;
  }

  public void ping(long id) {
    signal(Protocol.PING, id);
  }

  /** Asks that the blocked call with this id end. Only that call is answered. */
  public void withdraw(long id) {
    signal(Protocol.WITHDRAW, id);
  }

  public void goodbye(long id) {
    signal(Protocol.GOODBYE, id);
  }

  private void signal(int operation, long id) {
    this.id = id;
    this.transaction = 0;
    output.frame(() -> header(operation, 0));
  }

  /**
   * Writes a request.
   *
   * @throws LimitException if it is too long, in which case nothing is written
   */
  public void command(long id, long transaction, Command command) {
    this.id = id;
    this.transaction = transaction;
    output.frame(() -> write(command));
  }

  private void write(Command command) throws IOException {
    if (command instanceof Command.Fetch fetch) {
      header(Protocol.FETCH, 5);
      values.template(fetch.template());
      packer.packBoolean(fetch.takes()).packInt(fetch.limit()).packBoolean(fetch.ifExists());
      values.millis(fetch.timeout());
    } else if (command instanceof Command.WriteAll batch) {
      header(Protocol.WRITE, 2);
      values.writes(batch.writes());
      values.millis(batch.timeout());
    } else if (command instanceof Command.Commit commit) {
      header(Protocol.COMMIT, 2);
      values.writes(commit.writes());
      packer.packBoolean(commit.next());
    } else if (command instanceof Command.Acquire claim) {
      header(Protocol.CLAIM, 3);
      values.inputs(claim.inputs());
      values.options(claim.options());
      values.millis(claim.timeout());
    } else {
      writeOther(command);
    }
  }

  private void writeOther(Command command) throws IOException {
    if (command instanceof Command.WriteIfAbsent write) {
      withTemplate(Protocol.WRITE_IF_ABSENT, write.template(), 3);
      values.write(write.write());
      values.millis(write.timeout());
    } else if (command instanceof Command.Replace replace) {
      withTemplate(Protocol.REPLACE, replace.template(), 2);
      values.write(replace.write());
    } else if (command instanceof Command.Exchange exchange) {
      header(Protocol.EXCHANGE, 3);
      values.inputs(exchange.inputs());
      values.outputs(exchange.outputs());
      values.millis(exchange.timeout());
    } else if (command instanceof Command.Count count) {
      withTemplate(Protocol.COUNT, count.template(), 0);
    } else if (command instanceof Command.Clear clear) {
      withTemplate(Protocol.CLEAR, clear.template(), 0);
    } else if (command instanceof Command.Renew renew) {
      header(Protocol.RENEW, 2).packLong(renew.id());
      values.millis(renew.ttl());
    } else if (command instanceof Command.Cancel cancel) {
      header(Protocol.CANCEL, 1).packLong(cancel.id());
    } else if (command instanceof Command.Reschedule reschedule) {
      header(Protocol.RESCHEDULE, 2).packLong(reschedule.id());
      values.millis(reschedule.delay());
    } else if (command instanceof Command.Begin begin) {
      header(Protocol.BEGIN, 1);
      values.options(begin.options());
    } else if (command instanceof Command.Abort abort) {
      header(Protocol.ABORT, 2);
      values.value(abort.error());
      values.millis(abort.delay());
    } else if (command instanceof Command.KeepAlive) {
      header(Protocol.KEEP_ALIVE, 0);
    } else if (command instanceof Command.Inspect) {
      header(Protocol.STATUS, 0);
    } else if (command instanceof Command.Dump) {
      header(Protocol.DUMP, 0);
    } else if (command instanceof Command.ListDead list) {
      withTemplate(Protocol.LIST_DEAD, list.template(), 0);
    } else if (command instanceof Command.RetryDead retry) {
      withTemplate(Protocol.RETRY_DEAD, retry.template(), 0);
    } else if (command instanceof Command.PurgeDead purge) {
      withTemplate(Protocol.PURGE_DEAD, purge.template(), 0);
    } else if (command instanceof Command.ListSpaces) {
      header(Protocol.LIST_SPACES, 0);
    } else {
      header(Protocol.DROP, 1);
      values.string(((Command.Drop) command).space());
    }
  }

  private void withTemplate(int operation, Template template, int furtherArguments)
      throws IOException {
    header(operation, 1 + furtherArguments);
    values.template(template);
  }

  private MessagePacker header(int operation, int arguments) throws IOException {
    return packer
        .packArrayHeader(4 + arguments)
        .packInt(operation)
        .packLong(id)
        .packLong(received)
        .packLong(transaction);
  }
}
