package dev.shardway.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** Names a document. Ids are any text of up to 512 characters, and are compared exactly. */
public record Key(String collection, String id) {
  private static final Pattern COLLECTION = Pattern.compile("[A-Za-z][\\w-]{0,63}");
  private static final int MAX_ID = 512;

  public Key {
    if (!COLLECTION.matcher(collection).matches()) {
      throw new IllegalArgumentException(
          "a collection's name is a letter and up to 63 letters, digits, - and _, unlike \""
              + collection
              + "\"");
    }
    // Half a surrogate pair has no UTF-8 form, so two such ids could name one document.
    if (id.length() > MAX_ID || !UTF_8.newEncoder().canEncode(id)) {
      throw new IllegalArgumentException(
          "an id is valid Unicode of up to " + MAX_ID + " characters");
    }
  }

  @Override
  public String toString() {
    return collection + "/" + id;
  }
}
