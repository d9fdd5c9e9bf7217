package dev.dengon.spi;

import dev.dengon.command.Command;
import dev.dengon.command.Receiver;
import dev.dengon.command.Reply;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One command on its way, and the place where its reply arrives. */
public class Call implements Receiver {
  private static final VarHandle REPLY;

  static {
    try {
      REPLY = MethodHandles.lookup().findVarHandle(Call.class, "reply", Reply.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  public final long transaction;
  public final Command command;

  /** What the backend needs in order to withdraw the call. Guarded by the backend. */
  public @Nullable Object handle;

  @SuppressWarnings("UnusedVariable")
  private volatile @Nullable Reply reply;

  private volatile @Nullable Thread sleeper;

  public Call(long transaction, Command command) {
    this.transaction = transaction;
    this.command = command;
  }

  /** Returns the reply, or null if there is none yet. */
  public final @Nullable Reply reply() {
    return reply;
  }

  @Override
  public final void receive(Reply reply) {
    set(reply);
    wake();
  }

  /** Makes the reply visible. A caller that holds a lock leaves {@link #wake} until after it. */
  public final void set(Reply reply) {
    REPLY.setRelease(this, reply);
  }

  /** Tells whoever waits that the reply is there. */
  public void wake() {
    // Pairs with the sleeper's write and read in park, so that one of the two sees the other.
    VarHandle.fullFence();
    LockSupport.unpark(sleeper);
  }

  /** Parks until the reply is there and returns true, or until interrupted, clearing the flag. */
  public final boolean park() {
    sleeper = Thread.currentThread();
    while (reply == null) {
      if (Thread.interrupted()) {
        return false;
      }
      LockSupport.park(this);
    }
    return true;
  }
}
