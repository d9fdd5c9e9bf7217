package dev.dengon.raft;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Exchanges reports with the other nodes, and remembers the latest. Any thread may call it. */
final class Neighbours implements AutoCloseable {
  private static final long CALL_MILLIS = 1000;
  private static final long ORDER_MILLIS = 15_000;

  /** A report older than this says nothing of the present. */
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);

  private record Heard(Report report, long time) {
    boolean isFresh() {
      return System.nanoTime() - time < FRESH_NANOS;
    }
  }

  private final Groups groups;
  private final Control control = new Control();
  private final ExecutorService callers =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("dengon-peer-", 1).factory());
  private final Map<String, CompletableFuture<Void>> calls = new ConcurrentHashMap<>();

  /** Who answered the last call to each address. */
  private final Map<String, Heard> byAddress = new ConcurrentHashMap<>();

  /** Who has answered or called, by id. */
  private final Map<String, Heard> byId = new ConcurrentHashMap<>();

  Neighbours(Groups groups) {
    this.groups = groups;
  }

  String addressOf(Member member) {
    return groups.identity.peers.getOrDefault(member.name(), member.address());
  }

  /** Calls every peer and member that is not being called already. */
  CompletableFuture<Void> poll() {
    Member self = groups.identity.self;
    List<Member> members = view().members();
    Set<String> addresses = new HashSet<>(groups.identity.peers.values());
    members.stream().map(this::addressOf).forEach(addresses::add);
    addresses.removeAll(List.of(self.address(), ""));
    calls.keySet().retainAll(addresses);
    byId.values()
        .removeIf(
            heard ->
                !heard.isFresh()
                    && !members.isEmpty()
                    && !Member.includes(members, heard.report.node().id()));
    return CompletableFuture.allOf(
        addresses.stream()
            .map(address -> calls.compute(address, this::callUnlessCalling))
            .toArray(CompletableFuture<?>[]::new));
  }

  private CompletableFuture<Void> callUnlessCalling(
      String address, @Nullable CompletableFuture<Void> earlier) {
    return earlier != null && !earlier.isDone()
        ? earlier
        : CompletableFuture.runAsync(() -> call(address, null), callers);
  }

  /** Returns null if no answer comes. */
  Control.@Nullable Response call(String address, Control.@Nullable Order order) {
    Control.Response response =
        control.call(
            address,
            new Control.Request(groups.report(), order),
            order == null ? CALL_MILLIS : ORDER_MILLIS);
    if (response != null) {
      byAddress.put(address, new Heard(response.from(), System.nanoTime()));
      heard(response.from());
    } else if (order == null) {
      byAddress.remove(address);
    }
    return response;
  }

  void heard(Report report) {
    byId.put(report.node().id(), new Heard(report, System.nanoTime()));
  }

  /** Returns the report of whoever answers at an address. */
  @Nullable Report at(String address) {
    Heard heard = byAddress.get(address);
    return heard != null && heard.isFresh() ? heard.report : null;
  }

  /** Returns a member's report if it answers. */
  @Nullable Report of(Member member) {
    Report report =
        member.id().equals(groups.identity.self.id()) ? groups.report() : at(addressOf(member));
    return report != null && report.node().id().equals(member.id()) ? report : null;
  }

  /** Returns where a member last said that it serves clients. */
  @Nullable String clientAddressOf(Member member) {
    if (member.id().equals(groups.identity.self.id())) {
      return groups.report().clientAddress();
    }
    Heard heard = byId.get(member.id());
    return heard == null ? null : heard.report.clientAddress();
  }

  /** Returns whether a node has missed no more than one round of calls. */
  boolean isLively(Report report) {
    Heard heard = byId.get(report.node().id());
    return heard != null && System.nanoTime() - heard.time < FRESH_NANOS / 2;
  }

  List<Report> lately() {
    return byId.values().stream().filter(Heard::isFresh).map(Heard::report).toList();
  }

  View view() {
    return View.of(groups.report(), lately());
  }

  /** Runs something that waits for other nodes. */
  <T> CompletableFuture<T> inBackground(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, callers);
  }

  @Override
  public void close() {
    control.close();
    callers.shutdownNow();
  }
}
