package dev.dengon.spi;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Command;
import dev.dengon.command.Reply;

/** Turns calls into plain blocking ones, with the rule that giving up loses nothing. */
public final class Caller {
  private Caller() {}

  /**
   * Makes a call that an interrupt can end. If it was granted first, its reply is returned and the
   * interrupt flag stays set.
   */
  static Reply call(Backend backend, long transaction, Command command)
      throws InterruptedException {
    return call(backend, new Call(transaction, command));
  }

  static Reply call(Backend backend, Call call) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Reply reply = finish(backend, call);
    if (reply instanceof Reply.None && Thread.interrupted()) {
      throw new InterruptedException();
    }
    return reply;
  }

  /** Makes a call and sees it through. An interrupt only cuts a wait short, and stays set. */
  static Reply finish(Backend backend, long transaction, Command command) {
    return finish(backend, new Call(transaction, command));
  }

  static Reply finish(Backend backend, Call call) {
    return checked(await(backend, call));
  }

  /** Like {@link #finish}, but returns a failure as it does any other reply. */
  public static Reply await(Backend backend, Call call) {
    if (!backend.submitAndWait(call)) {
      withdrawAndWait(backend, call);
      Thread.currentThread().interrupt();
    }
    return requireNonNull(call.reply());
  }

  /** Waits for the space to decide between the withdrawal and a grant. Keeps the interrupt flag. */
  static void withdrawAndWait(Backend backend, Call call) {
    if (call.command.timeout() > 0) {
      backend.withdraw(call);
    }
    boolean interrupted = false;
    while (!call.park()) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  static Reply checked(Reply reply) {
    if (reply instanceof Reply.Failure failure) {
      throw failure.toException();
    }
    return reply;
  }
}
