package dev.shardway.client;

import com.google.protobuf.CodedInputStream;
import dev.shardway.internal.net.Frame;
import dev.shardway.proto.CommonFields;
import java.io.IOException;

/** The fields that may follow a message's own, read from its bytes since few types name them. */
record Trailer(int rpcId, int error, String message, long seq) {
  static final int SEQ_TAG = CommonFields.SEQ_FIELD_NUMBER << 3;

  private static final int RPC_ID_TAG = CommonFields.RPCID_FIELD_NUMBER << 3;
  private static final int ERROR_TAG = CommonFields.ERROR_FIELD_NUMBER << 3;
  private static final int MESSAGE_TAG = CommonFields.MESSAGE_FIELD_NUMBER << 3 | 2;

  static Trailer of(Frame frame) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(frame.body(), 0, frame.length());
    int rpcId = 0;
    int error = 0;
    String message = "";
    long seq = 0;
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      switch (tag) {
        case RPC_ID_TAG -> rpcId = in.readInt32();
        case ERROR_TAG -> error = in.readInt32();
        case MESSAGE_TAG -> message = in.readString();
        case SEQ_TAG -> seq = in.readUInt64();
        default -> in.skipField(tag);
      }
    }
    return new Trailer(rpcId, error, message, seq);
  }

  RequestException toException() {
    return new RequestException(error, message.isEmpty() ? "refused with error " + error : message);
  }
}
