package dev.shardway.internal.bench;

import static com.google.protobuf.CodedInputStream.decodeZigZag32;

import java.io.IOException;

/**
 * Reads the moves or entity ids of a view message in place. Parsing the message would allocate for
 * each move, and a crowd delivers millions a second. Not thread-safe.
 */
final class ViewCursor {
  static final int MOVES_FIELD = 2;
  static final int IDS_FIELD = 1;

  // The latest move: its entity, and where it starts and ends, in centimetres.
  int id;
  int startX;
  int startZ;
  int x;
  int y;
  int z;

  private byte[] bytes = {};
  private int at;
  private int end;

  /** Goes to the content of a packed field, which is empty if the message lacks it. */
  void open(byte[] body, int length, int field) throws IOException {
    bytes = body;
    at = 0;
    end = length;
    while (hasNext()) {
      int tag = varint();
      int size =
          switch (tag & 7) {
            case 0 -> {
              varint();
              yield 0;
            }
            case 1 -> 8;
            case 2 -> varint();
            case 5 -> 4;
            default -> -1;
          };
      if (size < 0 || size > end - at) {
        throw new IOException("a field is cut off or of an unknown type");
      }
      if (tag == (field << 3 | 2)) {
        end = at + size;
        return;
      }
      at += size;
    }
  }

  boolean hasNext() {
    return at < end;
  }

  int nextId() throws IOException {
    return checked(varint());
  }

  void nextMove() throws IOException {
    int head = varint();
    id = checked(head >>> 2);
    x = y = z = 0;
    addPoint();
    startX = x;
    startZ = z;
    switch (head & 3) {
      case 0 -> addPoint();
      case 1 -> {
        for (int left = varint(); left != 0; left--) {
          addPoint();
        }
      }
      case 2 -> {
        // Heading, speed and event.
        varint();
        varint();
        varint();
      }
      default -> throw new IOException("a move has an unknown form");
    }
  }

  static int checked(int id) throws IOException {
    if (id < 0 || id > Sight.MAX_ENTITY_ID) {
      throw new IOException("an entity id is over " + Sight.MAX_ENTITY_ID);
    }
    return id;
  }

  private void addPoint() throws IOException {
    x += decodeZigZag32(varint());
    y += decodeZigZag32(varint());
    z += decodeZigZag32(varint());
  }

  private int varint() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && at < end; shift += 7) {
      byte next = bytes[at++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (int) value;
      }
    }
    throw new IOException("a number is cut off");
  }
}
