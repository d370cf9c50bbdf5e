package dev.shardway.internal.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import java.io.IOException;
import java.util.Arrays;

/**
 * The packed moves of protocol level 1. A move is a run of varints: the entity id times four plus a
 * form, the position in centimetres, and what that form adds. Points are passed as x, y, z, x, ...
 */
public final class Moves {
  private static final int FORM_BITS = 2;
  private static final int ONE_WAYPOINT = 0;
  private static final int COUNTED_WAYPOINTS = 1;
  private static final int STEERED = 2;

  private Moves() {}

  /** Takes what {@link #read} finds. */
  public interface Reader {
    /** The position, and then any waypoints. The array is the reader's to keep. */
    void walk(int entityId, int[] points);

    void steer(int entityId, int[] position, int heading, int speed, int event);
  }

  /** Not thread-safe. */
  public static final class Writer {
    private byte[] bytes = new byte[256];
    private int size;

    public void walk(int entityId, int[] points) {
      int waypoints = points.length / 3 - 1;
      begin(entityId, waypoints == 1 ? ONE_WAYPOINT : COUNTED_WAYPOINTS, points);
      if (waypoints != 1) {
        put(waypoints);
      }
      for (int i = 3; i < points.length; i++) {
        put(CodedOutputStream.encodeZigZag32(points[i] - points[i - 3]));
      }
    }

    public void steer(int entityId, int[] position, int heading, int speed, int event) {
      begin(entityId, STEERED, position);
      put(heading);
      put(speed);
      put(event);
    }

    public int size() {
      return size;
    }

    /** Returns what was written, and starts afresh. */
    public byte[] take() {
      byte[] taken = Arrays.copyOf(bytes, size);
      size = 0;
      return taken;
    }

    private void begin(int entityId, int form, int[] position) {
      put(entityId << FORM_BITS | form);
      for (int axis = 0; axis < 3; axis++) {
        put(CodedOutputStream.encodeZigZag32(position[axis]));
      }
    }

    private void put(int value) {
      if (size + 5 > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * bytes.length);
      }
      int rest = value;
      for (; (rest & ~0x7F) != 0; rest >>>= 7) {
        bytes[size++] = (byte) (rest | 0x80);
      }
      bytes[size++] = (byte) rest;
    }
  }

  public static int centimetres(float metres) {
    return (int) Math.round(metres * 100.0);
  }

  public static float metres(int centimetres) {
    return (float) (centimetres / 100.0);
  }

  public static void read(ByteString moves, Reader reader) throws IOException {
    CodedInputStream in = moves.newCodedInput();
    while (!in.isAtEnd()) {
      int head = in.readUInt32();
      int entityId = head >>> FORM_BITS;
      int[] position = {in.readSInt32(), in.readSInt32(), in.readSInt32()};
      switch (head & ((1 << FORM_BITS) - 1)) {
        case ONE_WAYPOINT -> reader.walk(entityId, waypoints(in, position, 1, moves.size()));
        case COUNTED_WAYPOINTS ->
            reader.walk(entityId, waypoints(in, position, in.readUInt32(), moves.size()));
        case STEERED ->
            reader.steer(entityId, position, in.readUInt32(), in.readUInt32(), in.readUInt32());
        default -> throw new InvalidProtocolBufferException("a move has an unknown form");
      }
    }
  }

  private static int[] waypoints(CodedInputStream in, int[] position, int count, int size)
      throws IOException {
    if (count < 0 || count > size / 3) {
      throw new InvalidProtocolBufferException("a move has more waypoints than bytes");
    }
    int[] points = Arrays.copyOf(position, 3 * (1 + count));
    for (int i = 3; i < points.length; i++) {
      points[i] = points[i - 3] + in.readSInt32();
    }
    return points;
  }
}
