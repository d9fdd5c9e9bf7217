package dev.dengon.client;

import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.spi.Call;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The requests of one client that have no answer yet, and what becomes of them when the connection
 * breaks. Every method is called under the backend's lock. Those that answer requests add them to
 * {@code answered}, for the caller to wake once it has let go of the lock.
 */
final class Ledger {
  private final ArrayDeque<Request> unsent = new ArrayDeque<>();

  /** In the order they were sent. Any of these may have taken effect. */
  private final Map<Long, Request> sent = new LinkedHashMap<>();

  private long nextId = 1;

  /** How many kept replies have arrived under the current lease. */
  long received;

  boolean hasUnsent() {
    return !unsent.isEmpty();
  }

  int size() {
    return unsent.size() + sent.size();
  }

  void add(Request request) {
    request.id = nextId++;
    unsent.add(request);
  }

  /** Moves up to {@code limit} requests into {@code batch}, and counts them as sent. */
  void takeUnsent(List<Request> batch, int limit) {
    while (batch.size() < limit && !unsent.isEmpty()) {
      Request request = unsent.removeFirst();
      if (!request.answered) {
        batch.add(request);
        if (request.kind != Request.Kind.WITHDRAW) {

          sent.put(request.id, request);
        }
      }
    }
  }

  void answer(long id, Reply reply, List<Request> answered) {
    Request request = sent.remove(id);
    Reply grant = reply instanceof Reply.Committed committed ? committed.next() : reply;
    if (request != null) {
      settle(request, reply, answered);
    } else if (grant instanceof Reply.Claimed orphan) {
      // Its caller gave up while the server was away, which must not cost the job an attempt.
      add(
          new Request(
              Request.Kind.COMMAND, new Call(orphan.transaction(), new Command.Abort(null, 0))));
    }
  }

  void withdraw(Request request, boolean connected, List<Request> answered) {
    if (request.answered || request.withdrawn) {
      return;
    }
    request.withdrawn = true;
    if (connected) {
      Request withdrawal = Request.signal(Request.Kind.WITHDRAW);
      withdrawal.id = request.id;
      unsent.add(withdrawal);
    } else {
      withdrawIfHarmless(request, answered);
    }
  }

  /** With no server to decide, a call can still be given up if it cannot have taken anything. */
  private void withdrawIfHarmless(Request request, List<Request> answered) {
    if (!sent.containsKey(request.id) || request.isRepeatable()) {
      sent.remove(request.id);
      settle(request, request.withdrawnReply(), answered);
    }
  }

  /** Ends what need not wait for the server's return. */
  void disconnected(List<Request> answered) {
    for (Request request : all()) {
      if (request.kind != Request.Kind.COMMAND) {
        // A withdrawal shares its id with a request that must stay.
        sent.remove(request.id, request);
        settle(request, Reply.NONE, answered);
      } else if (request.withdrawn) {
        withdrawIfHarmless(request, answered);
      }
    }
  }

  /**
   * Queues what is unanswered to be sent again. If the lease was kept, the missed replies have
   * arrived by now, so none of this has had any effect. If not, that cannot be known.
   */
  void reconnected(boolean leaseKept, List<Request> answered) {
    for (Request request : List.copyOf(sent.values()).reversed()) {
      if (!leaseKept && !request.isRepeatable()) {
        settle(
            request,
            unknown(
                "the server no longer knows this client: it was restarted, or the client's lease ran out"),
            answered);
      } else if (request.withdrawn) {
        settle(request, request.withdrawnReply(), answered);
      } else {
        unsent.addFirst(request);
      }
    }
    sent.clear();
  }

  /** Fails the requests made up to a time, each saying what is known of its outcome. */
  void giveUp(long madeUpTo, Reply.Failure withoutEffect, List<Request> answered) {
    for (Request request : all()) {
      if (request.madeAt <= madeUpTo) {
        boolean inDoubt = sent.remove(request.id, request) && !request.isRepeatable();
        settle(request, inDoubt ? unknown(withoutEffect.message()) : withoutEffect, answered);
      }
    }
    unsent.removeIf(request -> request.answered);
  }

  private List<Request> all() {
    List<Request> all = new ArrayList<>(sent.values());
    all.addAll(unsent);
    return all;
  }

  private static Reply unknown(String cause) {
    return new Reply.Failure(
        Reply.Failure.Kind.OUTCOME_UNKNOWN, "the outcome of the call is unknown: " + cause);
  }

  private static void settle(Request request, Reply reply, List<Request> answered) {
    if (!request.answered) {
      request.answered = true;
      request.call.set(reply);
      answered.add(request);
    }
  }

  static void wake(List<Request> answered) {
    for (int i = 0; i < answered.size(); i++) {
      answered.get(i).call.wake();
    }
    answered.clear();
  }
}
