package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Input;
import dev.dengon.Template;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.engine.index.TemplateIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Waiters that need the same thing, longest-waiting first. If the first cannot go on, none can, so
 * a thousand equal workers cost a write no more than one.
 */
final class Line implements Waiter.Queue {
  /** What decides whether a call can go on. */
  record Need(
      Class<?> verb,
      List<Input> inputs,
      boolean onlyForLocks,
      @Nullable OpenTransaction transaction) {
    static Need of(Command command, @Nullable OpenTransaction transaction) {
      boolean onlyForLocks =
          command instanceof Command.Replace
              || (command instanceof Command.Fetch fetch && fetch.ifExists());
      return new Need(command.getClass(), inputsOf(command), onlyForLocks, transaction);
    }
  }

  final Need need;

  // Copied out of the need, whose parts are as many cache misses when a line is served.
  final int hash;
  final boolean isJoin;
  final boolean isPlainRead;
  final boolean onlyForLocks;

  /** The template, if these are takes outside any transaction. */
  final @Nullable Template plainTake;

  /** The next line whose need has the same hash. */
  @Nullable Line sameHash;

  @Nullable Waiter first;
  int size;

  // Where the line is filed, kept by Lines.
  List<TemplateIndex.Filing<Line>> filings = List.of();
  TemplateIndex.@Nullable Filing<Line> lockFiling;
  long filedRank;
  int watchedInput;
  boolean needsRefiling;

  /** Set only during a round of serving. */
  Round.@Nullable Visit visit;

  private final Lines lines;
  private @Nullable Waiter last;

  Line(Need need, int hash, Lines lines) {
    this.need = need;
    this.hash = hash;
    this.isJoin = need.inputs().size() > 1;
    this.isPlainRead = need.verb() == Command.Fetch.class && !need.inputs().getFirst().takes();
    this.onlyForLocks = need.onlyForLocks();
    boolean takes = need.verb() == Command.Fetch.class && !isPlainRead && !onlyForLocks;
    this.plainTake =
        takes && need.transaction() == null ? need.inputs().getFirst().template() : null;
    this.lines = lines;
  }

  static List<Input> inputsOf(Command command) {
    if (command instanceof Command.Fetch fetch) {
      return List.of(new Input(fetch.template(), fetch.takes()));
    } else if (command instanceof Command.Acquire claim) {
      return claim.inputs();
    } else if (command instanceof Command.Exchange exchange) {
      return exchange.inputs();
    } else if (command instanceof Command.WriteIfAbsent conditional) {
      return List.of(Input.read(conditional.template()));
    }
    return command instanceof Command.Replace replace
        ? List.of(Input.take(replace.template()))
        : List.of();
  }

  Waiter first() {
    return requireNonNull(first);
  }

  void add(Waiter waiter) {
    waiter.olderInLine = last;
    if (last == null) {
      first = waiter;
    } else {
      last.newerInLine = waiter;
    }
    last = waiter;
    size++;
    waiter.standIn(this);
  }

  @Override
  public void remove(Waiter waiter) {
    Waiter older = waiter.olderInLine;
    Waiter newer = waiter.newerInLine;
    waiter.olderInLine = null;
    waiter.newerInLine = null;
    size--;
    if (newer == null) {
      last = older;
    } else {
      newer.olderInLine = older;
    }
    if (older == null) {
      first = newer;
      lines.changed(this);
    } else {
      older.newerInLine = newer;
    }
  }

  @Override
  public Reply timedOut(Waiter waiter) {
    return Reply.NONE;
  }
}
