package dev.shardway.internal.net;

import io.netty.util.concurrent.FastThreadLocal;

/**
 * A received frame. Each thread reuses one, so that forwarding allocates nothing: it is valid only
 * during the call that it is passed to.
 */
public final class Frame {
  /** What {@link #rpcId} returns for a body that is not valid protobuf. */
  public static final long MALFORMED = Long.MIN_VALUE;

  static final FastThreadLocal<Frame> OF_THREAD =
      new FastThreadLocal<>() {
        @Override
        protected Frame initialValue() {
          return new Frame();
        }
      };

  private static final int VARINT = 0;
  private static final int FIXED_64 = 1;
  private static final int DELIMITED = 2;
  private static final int FIXED_32 = 5;

  private final byte[] body = new byte[Frames.MAX_BODY];
  private int opcode;
  private int length;
  private int cursor;

  private Frame() {}

  public int opcode() {
    return opcode;
  }

  /** The body is the first {@link #length} bytes of this. */
  public byte[] body() {
    return body;
  }

  public int length() {
    return length;
  }

  /** Reads field 90 without parsing the rest: 0 if it is absent, or {@link #MALFORMED}. */
  public long rpcId() {
    int found = 0;
    cursor = 0;
    while (cursor < length) {
      int tag = (int) nextVarint();
      if (tag >>> 3 == 0) {
        return MALFORMED;
      }
      long value = (tag & 7) == VARINT || (tag & 7) == DELIMITED ? nextVarint() : 0;
      long size =
          switch (tag & 7) {
            case VARINT -> 0;
            case FIXED_64 -> 8;
            case DELIMITED -> value;
            case FIXED_32 -> 4;
            default -> -1;
          };
      if (size < 0 || size > length - cursor) {
        return MALFORMED;
      }
      cursor += (int) size;
      if (tag == Frames.RPC_ID_TAG) {
        found = (int) value;
      }
    }
    return found;
  }

  void reset(int opcode, int length) {
    this.opcode = opcode;
    this.length = length;
  }

  /** Leaves the cursor past the end if the number is cut off or too long. */
  private long nextVarint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && cursor < length; shift += 7) {
      byte next = body[cursor++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    cursor = length + 1;
    return 0;
  }
}
