package dev.dengon.journal;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where a server keeps its spaces. */
public interface Storage extends AutoCloseable {
  /** Returns every journal that {@link #journalOf} can return. */
  List<Journal> journals();

  Journal journalOf(String space);

  /** Returns a future that fails, saying why, if the storage stops by itself. */
  CompletableFuture<Void> failure();

  @Override
  void close();

  /** Returns a storage whose spaces are lost when it closes. */
  static Storage inMemory() {
    Journal journal = new MemoryJournal();
    return new Storage() {
      @Override
      public List<Journal> journals() {
        return List.of(journal);
      }

      @Override
      public Journal journalOf(String space) {
        return journal;
      }

      @Override
      public CompletableFuture<Void> failure() {
        return new CompletableFuture<>();
      }

      @Override
      public void close() {}
    };
  }
}
