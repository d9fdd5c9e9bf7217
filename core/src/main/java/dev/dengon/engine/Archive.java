package dev.dengon.engine;

import dev.dengon.DeadLetter;
import dev.dengon.Template;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Reply;
import dev.dengon.engine.Entry.State;
import dev.dengon.value.Durations;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Carries out the commands that copy a space and tend its dead letters. */
final class Archive {
  private final Entries entries;
  private final Timers timers;
  private final Budget budget;

  Archive(SpaceState space) {
    this.entries = space.entries;
    this.timers = space.shared.timers;
    this.budget = space.shared.budget;
  }

  Reply dump() {
    List<Entry> all = entries.available.all().toList();
    all.addAll(entries.delayed.all().toList());
    all.addAll(entries.locked.all().filter(entry -> entry.state == State.HELD).toList());
    all.sort(Comparator.comparingLong(entry -> entry.id));
    return new Reply.Dumped(
        all.stream().map(entry -> new Write(entry.tuple, optionsOf(entry))).toList());
  }

  private WriteOptions optionsOf(Entry entry) {
    WriteOptions options =
        entry.priority == 0
            ? WriteOptions.DEFAULT
            : WriteOptions.DEFAULT.withPriority(entry.priority);
    Entry.Terms terms = entry.terms;
    if (terms == null) {
      return options;
    }
    options =
        terms.expiry == null || !terms.expiry.isSet()
            ? options
            : options.withTtl(remaining(terms.expiry));
    options = terms.delay == null ? options : options.withDelay(remaining(terms.delay));
    return terms.owner == null ? options : options.asEphemeral();
  }

  private Duration remaining(Timer timer) {
    return Duration.ofMillis(
        timer.isSet()
            ? Math.max(1, Math.ceilDiv(timer.deadline - timers.now(), 1_000_000))
            : Durations.FOREVER);
  }

  Reply listDead(Template template) {
    return new Reply.DeadLetters(deadLetters(template).stream().map(Archive::letterOf).toList());
  }

  private List<Entry> deadLetters(Template template) {
    budget.admit(template);
    return entries.dead.matching(template).toList();
  }

  private static DeadLetter letterOf(Entry entry) {
    Entry.Terms terms = entry.terms();
    return new DeadLetter(
        entry.id,
        entry.tuple,
        terms.failedAttempts,
        terms.lastError,
        Timers.toInstant(terms.failedAt));
  }

  Reply retryDead(Template template) {
    return forEachDead(
        template,
        entry -> {
          entry.terms().failedAttempts = 0;
          entry.terms().lastError = "";
          entry.terms().failedAt = 0;
          entries.release(entry);
        });
  }

  Reply purgeDead(Template template) {
    return forEachDead(template, entries::remove);
  }

  private Reply forEachDead(Template template, Consumer<Entry> action) {
    List<Entry> letters = deadLetters(template);
    letters.forEach(action);
    return new Reply.Numeric(letters.size());
  }
}
