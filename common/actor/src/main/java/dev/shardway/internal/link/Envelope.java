package dev.shardway.internal.link;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/**
 * An encoded message and its addresses. The hot paths reuse envelopes and their bodies, so whoever
 * keeps one past the call that passed it keeps a {@link #copy}.
 */
public final class Envelope {
  public static final int MAX_BODY = 16 << 20;

  static final int HEADER = 31;

  /** The order is the wire's: add at the end. */
  public enum Kind {
    /** For an actor. It is a request if it has a call number. */
    POST,
    REPLY,
    REFUSAL,
    /** A post that found no actor, on its way back to its sender. */
    RETURNED,
    /** Tells the sender of a request that the actor's mailbox was full. */
    OVERFLOW;

    private static final Kind[] BY_CODE = values();
  }

  public Kind kind = Kind.POST;
  public int opcode;
  public long target;
  public long sender;

  /** Pairs a reply with its request at the sender's loop, or is 0. */
  public long call;

  /** The sender's route that wants this back if it is returned, or 0. */
  public int route;

  public byte[] body = {};
  public int length;

  /** Makes this a fresh post, still without a target. */
  public Envelope post(long sender, int opcode, byte[] body, int length) {
    if (length > MAX_BODY) {
      throw new IllegalArgumentException(
          "a message of " + length + " bytes is past the limit of " + MAX_BODY);
    }
    kind = Kind.POST;
    target = 0;
    call = 0;
    route = 0;
    this.sender = sender;
    this.opcode = opcode;
    this.body = body;
    this.length = length;
    return this;
  }

  /** Swaps the addresses. */
  public Envelope turn(Kind newKind) {
    long formerTarget = target;
    target = sender;
    sender = formerTarget;
    kind = newKind;
    return this;
  }

  public Envelope copy() {
    Envelope copy = new Envelope().post(sender, opcode, Arrays.copyOf(body, length), length);
    copy.kind = kind;
    copy.target = target;
    copy.call = call;
    copy.route = route;
    return copy;
  }

  @SuppressWarnings("EnumOrdinal") // The order of kinds is declared to be the wire's.
  void writeTo(ByteBuf out) {
    out.ensureWritable(Integer.BYTES + HEADER + length)
        .writeIntLE(HEADER + length)
        .writeByte(kind.ordinal())
        .writeShortLE(opcode)
        .writeLongLE(target)
        .writeLongLE(sender)
        .writeLongLE(call)
        .writeIntLE(route)
        .writeBytes(body, 0, length);
  }

  /** Reads one whole frame into this envelope's own body. */
  Envelope readFrom(ByteBuf in) {
    length = in.readIntLE() - HEADER;
    kind = Kind.BY_CODE[in.readUnsignedByte()];
    opcode = in.readUnsignedShortLE();
    target = in.readLongLE();
    sender = in.readLongLE();
    call = in.readLongLE();
    route = in.readIntLE();
    if (body.length < length) {
      body = new byte[Math.max(length, 2 * body.length)];
    }
    in.readBytes(body, 0, length);
    return this;
  }
}
