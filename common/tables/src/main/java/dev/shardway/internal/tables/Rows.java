package dev.shardway.internal.tables;

import java.lang.reflect.Method;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.RandomAccess;

/** The rows of one table, in the order of its file. Immutable. */
public final class Rows<R extends Record> extends AbstractList<R> implements RandomAccess {
  /** A record, the place of its row, and the place of each of its components. */
  record Entry<R>(R value, Place place, List<Place> cells) {}

  private final Table<R> table;
  private final Place file;
  private final List<Entry<R>> entries;
  private final Map<Object, Entry<R>> byId;

  /** Whole-number ids are keyed as {@code Long}. */
  Rows(Table<R> table, Place file, Map<Object, Entry<R>> byId) {
    this.table = table;
    this.file = file;
    this.entries = List.copyOf(byId.values());
    this.byId = byId;
  }

  /** The row at a position. To look up an id, use {@link #find} or {@link #require}. */
  @Override
  public R get(int index) {
    return entries.get(index).value();
  }

  @Override
  public int size() {
    return entries.size();
  }

  public Optional<R> find(long id) {
    return lookUp(id);
  }

  public Optional<R> find(String id) {
    return lookUp(id);
  }

  /** Throws {@link NoSuchElementException} if no row has this id. */
  public R require(long id) {
    return find(id).orElseThrow(() -> missing(Long.toString(id)));
  }

  /** Throws {@link NoSuchElementException} if no row has this id. */
  public R require(String id) {
    return find(id).orElseThrow(() -> missing(Words.quote(id)));
  }

  /** A mistake for the caller to throw, which names the cell of {@code row}'s component. */
  public TableException mistake(R row, String component, String message) {
    int index = table.fields().indexOf(table.field(component));
    return entryOf(row).cells().get(index).mistake(message);
  }

  /** A mistake for the caller to throw, which names {@code row}'s place. */
  public TableException mistake(R row, String message) {
    return entryOf(row).place().mistake(message);
  }

  /** A mistake for the caller to throw, which names the file. */
  public TableException mistake(String message) {
    return file.mistake(message);
  }

  /** Throws unless each value of the component is an id of the target. */
  public void checkReferences(String component, Rows<?> target) {
    int index = table.fields().indexOf(table.references(component, target.table).field(component));
    Method accessor = table.type().getRecordComponents()[index].getAccessor();
    accessor.setAccessible(true);
    try {
      for (Entry<R> entry : entries) {
        for (Object id : Binder.idsIn(accessor.invoke(entry.value()))) {
          target.checkHas(Binder.asId(id), entry.cells().get(index));
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read " + accessor, e);
    }
  }

  void checkHas(Object id, Place referrer) {
    if (lookUp(id).isEmpty()) {
      throw referrer.mistake(file + " has no row with the id " + Binder.describe(id));
    }
  }

  Table<R> table() {
    return table;
  }

  private Optional<R> lookUp(Object id) {
    return Optional.ofNullable(byId.get(id)).map(Entry::value);
  }

  private Entry<R> entryOf(R row) {
    return entries.stream()
        .filter(entry -> entry.value().equals(row))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(row + " is not a row of " + table));
  }

  private NoSuchElementException missing(String id) {
    return new NoSuchElementException(file + " has no row with the id " + id);
  }
}
