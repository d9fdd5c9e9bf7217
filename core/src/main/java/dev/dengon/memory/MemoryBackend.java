package dev.dengon.memory;

import dev.dengon.WriteOptions;
import dev.dengon.command.Command;
import dev.dengon.engine.Session;
import dev.dengon.engine.Waiter;
import dev.dengon.spi.Backend;
import dev.dengon.spi.Call;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import java.util.concurrent.atomic.AtomicBoolean;

/** One client of a {@link MemorySpaces}. */
final class MemoryBackend implements Backend {
  /** About as long as parking and being woken takes, so a partner that answers at once is met. */
  private static final int SPINS = Runtime.getRuntime().availableProcessors() > 1 ? 256 : 0;

  final MemorySpaces spaces;
  final Session session;
  private final Runnable afterClose;
  private final AtomicBoolean closed = new AtomicBoolean();

  MemoryBackend(MemorySpaces spaces, Session session, Runnable afterClose) {
    this.spaces = spaces;
    this.session = session;
    this.afterClose = afterClose;
  }

  @Override
  public void submit(Call call) {
    if (execute(call)) {
      call.wake();
    }
  }

  @Override
  public boolean submitAndWait(Call call) {
    if (execute(call)) {
      return true;
    }
    // A virtual thread that spins keeps its partner off the carrier, and parks cheaply anyway.
    for (int spins = Thread.currentThread().isVirtual() ? 0 : SPINS;
        spins > 0 && call.reply() == null;
        spins--) {
      Thread.onSpinWait();
    }
    return call.reply() != null || call.park();
  }

  /** Returns whether the call was answered at once, in which case nobody has been woken for it. */
  private boolean execute(Call call) {
    Command command = call.command;
    if (setsNoTimer(command)) {
      spaces.enterNotingTime();
    } else {
      spaces.enter(true);
    }
    try {
      Waiter waiter =
          spaces.engine.execute(
              session,
              call.transaction,
              command,
              reply -> {
                call.set(reply);
                if (call.handle != null) {
                  spaces.wakeLater(call);
                }
              });
      call.handle = waiter;
      return waiter == null;
    } finally {
      spaces.exit();
    }
  }

  /** Knows only the commonest cases, and errs toward false. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean setsNoTimer(Command command) {
    if (command instanceof Command.Commit commit) {
      for (int i = 0; i < commit.writes().size(); i++) {
        if (commit.writes().get(i).options() != WriteOptions.DEFAULT) {
          return false;
        }
      }
      return true;
    }
    return command instanceof Command.Acquire claim
        && claim.timeout() == Durations.FOREVER
        && claim.options().autoRenew()
        && claim.options().deadline() == null;
  }

  @Override
  public void withdraw(Call call) {
    spaces.enter(false);
    try {
      if (call.handle instanceof Waiter waiter) {
        spaces.engine.withdraw(waiter);
      }
    } finally {
      spaces.exit();
    }
  }

  @Override
  public boolean needsRenewals() {
    return false;
  }

  @Override
  public Clock clock() {
    return spaces.clock;
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      spaces.enter(true);
      try {
        spaces.engine.close(session);
      } finally {
        spaces.exit();
      }
      afterClose.run();
    }
  }
}
