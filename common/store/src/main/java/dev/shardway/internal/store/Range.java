package dev.shardway.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of an index, and the direction in which to read it.
 *
 * @param from the least key
 * @param to the first key past it, or null for no end
 */
public record Range(
    Index index, String group, String from, @Nullable String to, boolean isBackwards) {

  /**
   * The documents whose first fields have these values, and whose next lies between the bounds.
   * Both bounds are included, and null is none.
   */
  public static Range of(
      Index index, List<BsonValue> equal, @Nullable BsonValue least, @Nullable BsonValue most) {
    if (index.isById()) {
      return new Range(index, "", "", null, false);
    }
    StringBuilder prefix = new StringBuilder();
    for (int i = 0; i < equal.size(); i++) {
      prefix.append(index.fields().get(i).encode(equal.get(i)));
    }
    String first = "";
    String last = "";
    if (least != null || most != null) {
      Index.Field next = index.fields().get(equal.size());
      String low = least == null ? "" : next.encode(least);
      String high = most == null ? "" : next.encode(most);
      first = next.isDescending() ? high : low;
      last = next.isDescending() ? low : high;
    }
    return new Range(index, "", prefix + first, prefix + last + SortKeys.PAST, false);
  }

  /** All that a grouped index lists under one value. */
  public static Range ofGroup(Index index, BsonValue value) {
    return new Range(index, index.groupOf(value), "", SortKeys.PAST, false);
  }

  public Range reversed() {
    return new Range(index, group, from, to, !isBackwards);
  }

  /** Text that {@link #after(String)} takes, to go on past this document. It fits a URL. */
  public String cursorAt(Document document) {
    byte[] cursor = (cursorPrefix() + index.keyOf(document)).getBytes(UTF_8);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(cursor);
  }

  /**
   * What is left past a cursor, or all for an empty one. No cursor leads outside this range.
   *
   * @throws IllegalArgumentException if it is no cursor of this index and direction
   */
  public Range after(String cursor) {
    if (cursor.isEmpty()) {
      return this;
    }
    String text = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
    if (!text.startsWith(cursorPrefix())) {
      throw new IllegalArgumentException("it is the cursor of another order");
    }
    String key = text.substring(cursorPrefix().length());
    return isBackwards ? below(key) : above(key);
  }

  /** The part that is read before the document is reached. */
  public Range before(Document document) {
    String key = index.keyOf(document);
    return isBackwards ? above(key) : below(key);
  }

  public boolean contains(Document document) {
    String key = index.keyOf(document);
    return index.groupsOf(document).contains(group)
        && compare(from, key) <= 0
        && (to == null || compare(key, to) < 0);
  }

  private Range above(String key) {
    String next = key + '\0';
    return compare(next, from) > 0 ? new Range(index, group, next, to, isBackwards) : this;
  }

  private Range below(String key) {
    return to == null || compare(key, to) < 0
        ? new Range(index, group, from, key, isBackwards)
        : this;
  }

  private String cursorPrefix() {
    return index.name() + (isBackwards ? '<' : '>');
  }

  /** As the stores compare. */
  private static int compare(String one, String other) {
    return Arrays.compareUnsigned(one.getBytes(UTF_8), other.getBytes(UTF_8));
  }
}
