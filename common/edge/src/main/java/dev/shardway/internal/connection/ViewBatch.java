package dev.shardway.internal.connection;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * One tick of view traffic from a scene to a Gate loop. It is a run of records: a <i>chunk</i>
 * holds client frames, a <i>view</i> lists earlier chunks, and each <i>session</i> after it gets
 * that view. So a chunk crosses once, however many views and watchers it has.
 */
public final class ViewBatch {
  private static final byte CHUNK = 1;
  private static final byte VIEW = 2;
  private static final byte SESSION = 3;
  private static final byte FAR_SESSION = 4;

  private ViewBatch() {}

  /** Builds batches, one after another. Not thread-safe. */
  public static final class Writer {
    private final ByteBuf out = Unpooled.buffer();
    private final IdentityHashMap<byte[], Integer> offsets = new IdentityHashMap<>();

    /** Chunks are told apart by identity. */
    public void beginView(List<byte[]> chunks) {
      for (byte[] chunk : chunks) {
        if (!offsets.containsKey(chunk)) {
          offsets.put(chunk, out.writeByte(CHUNK).writerIndex());
          out.writeIntLE(chunk.length).writeBytes(chunk);
        }
      }
      out.writeByte(VIEW).writeIntLE(chunks.size());
      for (byte[] chunk : chunks) {
        out.writeIntLE(offsets.getOrDefault(chunk, 0));
      }
    }

    /** {@code isFar}: none of the view's news is near this session's unit. */
    public void addSession(long session, boolean isFar) {
      out.writeByte(isFar ? FAR_SESSION : SESSION).writeLongLE(session);
    }

    public int size() {
      return out.readableBytes();
    }

    public byte[] finish() {
      byte[] batch = ByteBufUtil.getBytes(out);
      out.clear();
      offsets.clear();
      return batch;
    }
  }

  /** Takes one session's frames. The buffer is shared, and valid during the call. */
  public interface Viewer {
    void show(long session, ByteBuf frames, boolean isFar);
  }

  public static void read(byte[] batch, int length, ByteBufAllocator allocator, Viewer viewer) {
    ByteBuf in = Unpooled.wrappedBuffer(batch, 0, length);
    ByteBuf view = Unpooled.EMPTY_BUFFER;
    try {
      while (in.isReadable()) {
        switch (in.readByte()) {
          case CHUNK -> in.skipBytes(in.readIntLE());
          case VIEW -> {
            ByteBuf next = join(in, batch, allocator);
            view.release();
            view = next;
          }
          case SESSION -> viewer.show(in.readLongLE(), view, false);
          case FAR_SESSION -> viewer.show(in.readLongLE(), view, true);
          default -> throw new IllegalArgumentException("a view batch has an unknown record");
        }
      }
    } finally {
      view.release();
    }
  }

  private static ByteBuf join(ByteBuf in, byte[] batch, ByteBufAllocator allocator) {
    int chunks = in.readIntLE();
    int size = 0;
    for (int i = 0; i < chunks; i++) {
      size += in.getIntLE(in.getIntLE(in.readerIndex() + i * Integer.BYTES));
    }
    ByteBuf view = allocator.ioBuffer(size);
    for (int i = 0; i < chunks; i++) {
      int offset = in.readIntLE();
      view.writeBytes(batch, offset + Integer.BYTES, in.getIntLE(offset));
    }
    return view;
  }
}
