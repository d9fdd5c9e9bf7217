package dev.dengon.engine.index;

import dev.dengon.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of items that answers templates in order. Which indexes exist changes how long an answer
 * takes, and never the answer.
 */
public final class Store<T extends Item> {
  /** Fewer misses than this in a row cost less than keeping count of them. */
  private static final int MIN_CHARGED_MISSES = 8;

  private final ItemList items = new ItemList();
  private final Indexes indexes;
  private long wasted;

  public Store(int maxIndexesPerArity) {
    indexes = new Indexes(items, maxIndexesPerArity);
  }

  public int size() {
    return items.size();
  }

  public int indexCount() {
    return indexes.count();
  }

  /** Returns how many items lookups have looked at in vain, leaving out short runs. */
  public long wasted() {
    return wasted;
  }

  public void add(T item) {
    items.add(item);
    indexes.add(item);
  }

  /** Removes an item that is here. */
  public void remove(T item) {
    items.remove(item);
    indexes.remove(item);
  }

  public @Nullable T find(int priority, long id) {
    return cast(items.find(priority, id));
  }

  /** Returns the first match. A queue's head and a key's tuple are found without allocating. */
  public @Nullable T first(Template template) {
    Item head = items.first();
    return cast(head == null || template.matches(head.tuple) ? head : firstBehindHead(template));
  }

  private @Nullable Item firstBehindHead(Template template) {
    Index[] usable = indexes.forArity(template.isOpenEnded() ? Shape.ANY_ARITY : template.arity());
    // Newest first, since an index is built when the older ones were not selective enough.
    for (int i = usable.length - 1; i >= 0; i--) {
      if (usable[i] instanceof HashIndex index && index.shape.kind() == Shape.Kind.PLAIN) {
        long hash = index.shape.hashOf(template);
        if (hash != Path.NO_HASH) {
          Item first = index.firstUnder((int) hash);
          if (first == null || template.matches(first.tuple)) {
            index.addsSinceUse = 0;
            return first;
          }
        }
      }
    }
    return matching(template).next();
  }

  /** Returns every item in order, without looking into any. */
  @SuppressWarnings("unchecked")
  public Cursor<T> all() {
    return (Cursor<T>) items.cursor();
  }

  /** Returns the matches in order. */
  public Cursor<T> matching(Template template) {
    return items.size() == 0 ? () -> null : new Matches(template, indexes.candidates(template));
  }

  @SuppressWarnings("unchecked")
  private @Nullable T cast(@Nullable Item item) {
    return (T) item;
  }

  /**
   * Steps several cursors in turn. Each holds all the matches, so the first to reach the next one,
   * or its own end, settles the matter: the most selective wins with no need for statistics.
   */
  private final class Matches implements Cursor<T> {
    private final Template template;
    private final List<Cursor<Item>> candidates;
    private int turn;
    private @Nullable Item last;
    private boolean ended;

    Matches(Template template, List<Cursor<Item>> candidates) {
      this.template = template;
      this.candidates = candidates;
    }

    @Override
    public @Nullable T next() {
      long misses = 0;
      Item item = null;
      while (!ended) {
        item = candidates.get(turn).next();
        ended = item == null;
        if (item != null && (last == null || last.isBefore(item)) && template.matches(item.tuple)) {
          last = item;
          break;
        }
        turn = turn + 1 == candidates.size() ? 0 : turn + 1;
        misses++;
      }
      if (misses >= MIN_CHARGED_MISSES) {
        wasted += misses;
        indexes.charge(template, misses);
      }
      return cast(item);
    }
  }
}
