package dev.shardway.internal.actor;

import com.google.protobuf.Message;

/** Takes the answer to one request, in place of the way back to its sender. */
public interface Answers {
  void reply(Message reply);

  void refuse(int code, String message);
}
