package dev.shardway.client;

import com.google.protobuf.CodedInputStream;
import dev.shardway.internal.net.Frame;
import java.io.IOException;

/** The Error and Message fields of a reply, read from its bytes since not every type names them. */
record ReplyStatus(int code, String message) {
  private static final int ERROR_TAG = 91 << 3;
  private static final int MESSAGE_TAG = 92 << 3 | 2;

  static ReplyStatus of(Frame frame) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(frame.body(), 0, frame.length());
    int code = 0;
    String message = "";
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      switch (tag) {
        case ERROR_TAG -> code = in.readInt32();
        case MESSAGE_TAG -> message = in.readString();
        default -> in.skipField(tag);
      }
    }
    return new ReplyStatus(code, message);
  }

  RequestException toException() {
    return new RequestException(code, message.isEmpty() ? "refused with error " + code : message);
  }
}
