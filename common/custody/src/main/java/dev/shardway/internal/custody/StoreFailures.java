package dev.shardway.internal.custody;

import dev.shardway.game.Refusal;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.store.DocumentLimitException;
import dev.shardway.internal.store.IndexNotReadyException;
import dev.shardway.internal.store.NewerFormatException;
import dev.shardway.internal.store.NotAttemptedException;
import dev.shardway.internal.store.StoreException;
import dev.shardway.proto.ErrorCode;

/** Logs a failure of the store, and words it for a client. For any thread. */
public final class StoreFailures {
  public static final String FAILED = "the store failed";

  private StoreFailures() {}

  /** Whether a write that failed so is known to have changed nothing. */
  static boolean changedNothing(StoreException failure) {
    return failure instanceof NotAttemptedException || failure instanceof DocumentLimitException;
  }

  public static Refusal refusalFor(StoreException failure, Incidents incidents) {
    if (failure instanceof NewerFormatException) {
      incidents.count("a newer build wrote a document", "" + failure.getMessage());
      return new Refusal(
          ErrorCode.STORED_BY_NEWER_BUILD_VALUE, "a newer build stored this", failure);
    }
    if (failure instanceof IndexNotReadyException) {
      incidents.count("a query came before its index was built", "" + failure.getMessage());
      return new Refusal(ErrorCode.UNAVAILABLE_VALUE, "that list is still being built", failure);
    }
    incidents.count(FAILED, "" + failure.getMessage());
    if (failure instanceof DocumentLimitException) {
      return new Refusal(ErrorCode.UNAVAILABLE_VALUE, "that is too large to be stored", failure);
    }
    return new Refusal(ErrorCode.UNAVAILABLE_VALUE, "the database does not answer", failure);
  }
}
