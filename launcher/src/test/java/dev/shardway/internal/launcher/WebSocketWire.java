package dev.shardway.internal.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.wire.MessageType;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A WebSocket client that sends whatever it is told to, and shows each frame as it came. */
final class WebSocketWire implements AutoCloseable {
  static final int FINAL = 0x80;
  static final int CONTINUATION = 0;
  static final int TEXT = 1;
  static final int BINARY = 2;
  static final int CLOSE = 8;
  static final int PING = 9;
  static final int PONG = 10;
  static final String UPGRADE =
      """
      GET /any HTTP/1.1\r
      Host: x\r
      Connection: Upgrade\r
      Upgrade: websocket\r
      Sec-WebSocket-Version: 13\r
      Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r
      """;

  record Received(int kind, ByteBuffer payload) {}

  private final Socket socket;
  private final DataInputStream in;

  WebSocketWire(Socket connected) throws IOException {
    socket = connected;
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(40_000);
    in = new DataInputStream(socket.getInputStream());
  }

  static WebSocketWire to(Address server) throws IOException {
    return new WebSocketWire(new Socket(server.host(), server.port()));
  }

  WebSocketWire upgrade() throws IOException {
    // The key and its answer are the example in RFC 6455.
    assertThat(request(UPGRADE)).contains(" 101 ", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    return this;
  }

  /** Returns the head of the response. */
  String request(String head) throws IOException {
    write((head + "\r\n").getBytes(US_ASCII));
    StringBuilder response = new StringBuilder();
    while (!response.toString().endsWith("\r\n\r\n")) {
      response.append((char) in.readUnsignedByte());
    }
    return response.toString();
  }

  static byte[] payload(Message message, int rpcId) {
    byte[] frame = Wire.frame(message, rpcId);
    return Arrays.copyOfRange(frame, Short.BYTES, frame.length);
  }

  static byte[] frame(int firstByte, byte[] payload) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(firstByte);
    out.write(0x80 | Math.min(payload.length, 126));
    if (payload.length >= 126) {
      out.writeBytes(ByteBuffer.allocate(2).putShort((short) payload.length).array());
    }
    byte[] mask = {1, 2, 3, 4};
    out.writeBytes(mask);
    for (int i = 0; i < payload.length; i++) {
      out.write(payload[i] ^ mask[i % mask.length]);
    }
    return out.toByteArray();
  }

  void send(Message message, int rpcId) throws IOException {
    write(frame(FINAL | BINARY, payload(message, rpcId)));
  }

  /** The reply, which may be an error. */
  <R extends Message> R attempt(Message request, Class<R> reply) throws IOException {
    send(request, 1);
    return await(reply);
  }

  /** Skips other messages. */
  <M extends Message> M await(Class<M> wanted) throws IOException {
    MessageType type = MessageType.of(wanted);
    while (true) {
      Received frame = read();
      assertThat(frame.kind()).isEqualTo(BINARY);
      ByteBuffer payload = frame.payload().order(ByteOrder.LITTLE_ENDIAN);
      if (Short.toUnsignedInt(payload.getShort()) == type.opcode()) {
        byte[] body = new byte[payload.remaining()];
        payload.get(body);
        return wanted.cast(type.parse(body, body.length));
      }
    }
  }

  /** The close frame's code and reason. */
  String awaitClose() throws IOException {
    Received frame = read();
    while (frame.kind() != CLOSE) {
      frame = read();
    }
    return frame.payload().getShort() + " " + UTF_8.decode(frame.payload());
  }

  Received read() throws IOException {
    int first = in.readUnsignedByte();
    assertThat(first & 0xF0).as("the flags").isEqualTo(FINAL);
    int length = in.readUnsignedByte();
    assertThat(length).as("an unmasked length of at most 16 bits").isLessThan(127);
    byte[] payload = new byte[length == 126 ? in.readUnsignedShort() : length];
    in.readFully(payload);
    return new Received(first & 0x0F, ByteBuffer.wrap(payload));
  }

  /** All that comes until the server closes the connection. */
  String rest() throws IOException {
    return new String(in.readAllBytes(), UTF_8);
  }

  void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
