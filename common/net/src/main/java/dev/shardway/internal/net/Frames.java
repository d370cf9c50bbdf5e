package dev.shardway.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Message;
import dev.shardway.internal.wire.MessageType;
import io.netty.buffer.ByteBuf;

/**
 * Writes client frames. Protobuf lets fields be appended to an encoded body, so the fields that all
 * requests and replies share are added here, and no handler has to set them.
 */
public final class Frames {
  /** The length field counts the opcode too. */
  public static final int MAX_BODY = 0xFFFF - Short.BYTES;

  static final int RPC_ID_TAG = 90 << 3;
  private static final int ERROR_TAG = 91 << 3;
  private static final int MESSAGE_TAG = 92 << 3 | 2;
  public static final int MAX_ERROR_CHARS = 500;

  private Frames() {}

  public static void write(ByteBuf out, Message message) {
    write(out, message, 0);
  }

  public static void write(ByteBuf out, Message message, int rpcId) {
    byte[] body = message.toByteArray();
    write(out, MessageType.opcodeOf(message), body, body.length, rpcId);
  }

  /** Throws, and leaves the buffer as it was, if the frame would be too long. */
  public static void write(ByteBuf out, int opcode, byte[] body, int length, int rpcId) {
    int start = begin(out, opcode);
    out.writeBytes(body, 0, length);
    writeInt32(out, RPC_ID_TAG, rpcId);
    end(out, start);
  }

  public static void writeError(ByteBuf out, int opcode, int rpcId, int code, String message) {
    byte[] text = message.substring(0, Math.min(message.length(), MAX_ERROR_CHARS)).getBytes(UTF_8);
    int start = begin(out, opcode);
    writeInt32(out, RPC_ID_TAG, rpcId);
    writeInt32(out, ERROR_TAG, code);
    writeVarint(out, MESSAGE_TAG);
    writeVarint(out, text.length);
    out.writeBytes(text);
    end(out, start);
  }

  private static int begin(ByteBuf out, int opcode) {
    int start = out.writerIndex();
    out.writeIntLE(opcode << Short.SIZE);
    return start;
  }

  private static void end(ByteBuf out, int start) {
    int body = out.writerIndex() - start - Integer.BYTES;
    if (body > MAX_BODY) {
      out.writerIndex(start);
      throw new IllegalArgumentException(
          "a message of " + body + " bytes does not fit a frame, which holds " + MAX_BODY);
    }
    out.setShortLE(start, body + Short.BYTES);
  }

  private static void writeInt32(ByteBuf out, int tag, int value) {
    if (value != 0) {
      writeVarint(out, tag);
      writeVarint(out, value);
    }
  }

  public static void writeVarint(ByteBuf out, long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      out.writeByte((int) (rest | 0x80));
    }
    out.writeByte((int) rest);
  }
}
