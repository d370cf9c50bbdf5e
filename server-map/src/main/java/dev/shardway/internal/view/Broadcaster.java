package dev.shardway.internal.view;

import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.link.InstanceIds;
import dev.shardway.internal.node.ViewBatch;
import dev.shardway.internal.world.Audience;
import dev.shardway.internal.world.Group;
import dev.shardway.internal.world.Watcher;
import dev.shardway.internal.world.World;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Ticks a world, encodes what is said of each group once, and sends each Gate loop one batch. */
public final class Broadcaster {
  /** A larger tick is split, to stay well under a link's limit. */
  private static final int MAX_BATCH_BYTES = 4 << 20;

  private enum Saying {
    FIRST_SIGHT,
    ENTER,
    UPDATE
  }

  private record Topic(Group group, Saying saying) {}

  private static final class Feed {
    final ViewBatch.Writer batch = new ViewBatch.Writer();
    @Nullable Audience audience;
  }

  private final BiConsumer<InstanceId, byte[]> sender;
  private final Level0Frames frames = new Level0Frames();
  private final Map<Topic, byte[]> encoded = new HashMap<>();
  private final Long2ObjectOpenHashMap<Feed> feeds = new Long2ObjectOpenHashMap<>();

  /** The sender takes a Gate loop and a batch for it. */
  public Broadcaster(BiConsumer<InstanceId, byte[]> sender) {
    this.sender = sender;
  }

  public void tick(World world, long now) {
    try {
      world.tick(now, audience -> publish(audience, now));
    } finally {
      feeds.forEach(this::send);
      feeds.clear();
      encoded.clear();
    }
  }

  private void publish(Audience audience, long now) {
    List<byte[]> chunks = new ArrayList<>();
    Saying entry = audience.isFirstView() ? Saying.FIRST_SIGHT : Saying.ENTER;
    audience.entering().forEach(group -> chunks.add(encode(group, entry, now)));
    audience.staying().forEach(group -> chunks.add(encode(group, Saying.UPDATE, now)));
    if (chunks.isEmpty()) {
      return;
    }
    for (Watcher watcher : audience.watchers()) {
      long gate = InstanceIds.loopOf(watcher.session());
      Feed feed = feeds.computeIfAbsent(gate, _ -> new Feed());
      if (feed.audience != audience) {
        if (feed.batch.size() > MAX_BATCH_BYTES) {
          send(gate, feed);
        }
        feed.audience = audience;
        feed.batch.beginView(chunks);
      }
      feed.batch.addSession(watcher.session());
    }
  }

  private byte[] encode(Group group, Saying saying, long now) {
    return encoded.computeIfAbsent(
        new Topic(group, saying),
        _ ->
            switch (saying) {
              case FIRST_SIGHT -> frames.enter(group.members(), now, false);
              case ENTER -> frames.enter(group.members(), now, true);
              case UPDATE -> frames.update(group.changed());
            });
  }

  private void send(long gate, Feed feed) {
    sender.accept(new InstanceId(gate), feed.batch.finish());
  }
}
