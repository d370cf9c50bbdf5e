package dev.shardway.internal.map.view;

import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.connection.ViewBatch;
import dev.shardway.internal.link.InstanceIds;
import dev.shardway.internal.map.space.Audience;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Group;
import dev.shardway.internal.map.space.Track;
import dev.shardway.internal.map.space.Watcher;
import dev.shardway.proto.M2C_Enter;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Encodes what is said of each group once per level, and sends each Gate loop one batch a tick. */
public final class Broadcaster {
  /** A larger tick is split, to stay well under a link's limit. */
  private static final int MAX_BATCH_BYTES = 4 << 20;

  private enum News {
    FIRST_SIGHT,
    ENTER,
    UPDATES,
    MOVES,
    COMPONENTS,
    SHOUTS,
    LEAVE
  }

  /** All but moves are the same on each track of a level, and are filed under its first. */
  private record Topic(Group group, News news, Track track) {}

  private static final class Feed {
    final ViewBatch.Writer batch = new ViewBatch.Writer();
    @Nullable List<byte[]> view;
  }

  private final BiConsumer<InstanceId, byte[]> sender;
  private final Level0Frames level0 = new Level0Frames();
  private final ViewFrames level1 = new ViewFrames(1);
  private final ViewFrames level2 = new ViewFrames(2);
  private final Map<Topic, List<byte[]>> encoded = new HashMap<>();
  private final Long2ObjectOpenHashMap<Feed> feeds = new Long2ObjectOpenHashMap<>();
  private long now;
  private int time;

  /** The sender takes a Gate loop and a batch for it. */
  public Broadcaster(BiConsumer<InstanceId, byte[]> sender) {
    this.sender = sender;
  }

  /** For a level 1 client, which learns of its own speed no other way. */
  public static M2C_Enter ownEntry(Entity self, long now, long clock) {
    return ViewFrames.ownEntry(self, now, (int) clock);
  }

  /** The clock is the one that clients are told, in milliseconds. */
  public void publish(Audience audience, long now, long clock) {
    this.now = now;
    time = (int) clock;
    List<byte[]> view = audience.level() == 0 ? level0View(audience) : view(audience);
    if (!view.isEmpty()) {
      Predicate<Watcher> isFar = audience.hasOnlyFarNews(now);
      audience.watchers().forEach(watcher -> show(view, isFar.test(watcher), watcher.session()));
    }
  }

  /** Ends the tick. */
  public void flush() {
    feeds.long2ObjectEntrySet().removeIf(entry -> !send(entry.getLongKey(), entry.getValue()));
    encoded.clear();
  }

  private void show(List<byte[]> view, boolean isFar, long session) {

    long gate = InstanceIds.loopOf(session);
    Feed feed = feeds.computeIfAbsent(gate, _ -> new Feed());
    if (feed.view != view) {
      if (feed.batch.size() > MAX_BATCH_BYTES) {
        send(gate, feed);
      }
      feed.view = view;
      feed.batch.beginView(view);
    }
    feed.batch.addSession(session, isFar);
  }

  private List<byte[]> level0View(Audience audience) {
    List<byte[]> chunks = new ArrayList<>();
    Track track = Track.LEVEL_0;
    say(audience.isFirstView() ? News.FIRST_SIGHT : News.ENTER, track, audience.entering(), chunks);
    sayMoves(audience, chunks);
    sayShouts(track, audience, chunks);
    return chunks;
  }

  private List<byte[]> view(Audience audience) {
    List<byte[]> chunks = new ArrayList<>();
    List<byte[]> moves = new ArrayList<>();
    Track track = audience.level() == 1 ? Track.LEVEL_1 : Track.FINE;
    say(News.ENTER, track, audience.entering(), chunks);
    sayOfGame(News.UPDATES, track, audience.staying(), chunks);
    sayMoves(audience, moves);
    level1.frame(moves, time, chunks);
    sayOfGame(News.COMPONENTS, track, audience.staying(), chunks);
    sayShouts(track, audience, chunks);
    say(News.LEAVE, track, audience.leaving(), chunks);
    return chunks;
  }

  private void sayMoves(Audience audience, List<byte[]> chunks) {
    for (Group group : audience.staying()) {
      Track track = audience.trackOf(group);
      if (group.isDue(track)) {
        say(new Topic(group, News.MOVES, track), chunks);
      }
    }
  }

  private void sayShouts(Track track, Audience audience, List<byte[]> chunks) {
    sayOfGame(News.SHOUTS, track, audience.entering(), chunks);
    sayOfGame(News.SHOUTS, track, audience.staying(), chunks);
    sayOfGame(News.SHOUTS, track, audience.leaving(), chunks);
  }

  /** Most groups have no such news, and finding that out is cheaper than a look-up. */
  private void sayOfGame(News news, Track track, List<Group> groups, List<byte[]> chunks) {
    for (Group group : groups) {
      if (group.hasNewsOfGame()) {
        say(new Topic(group, news, track), chunks);
      }
    }
  }

  private void say(News news, Track track, List<Group> groups, List<byte[]> chunks) {
    groups.forEach(group -> say(new Topic(group, news, track), chunks));
  }

  private void say(Topic topic, List<byte[]> chunks) {
    for (byte[] chunk : encoded.computeIfAbsent(topic, this::encode)) {
      if (chunk.length > 0) {
        chunks.add(chunk);
      }
    }
  }

  private List<byte[]> encode(Topic topic) {
    Group group = topic.group();
    int level = topic.track().level();
    ViewFrames frames = level == 1 ? level1 : level2;
    return switch (topic.news()) {
      case FIRST_SIGHT -> List.of(level0.enter(group.members(), now, false));
      case ENTER ->
          List.of(
              level == 0
                  ? level0.enter(group.members(), now, true)
                  : frames.enter(group.members(), now, time));
      case UPDATES -> frames.updates(group.changed(), now, time);
      case MOVES ->
          level == 0
              ? List.of(level0.update(group.changed()))
              : frames.moves(group.changed(), topic.track(), now);
      case COMPONENTS -> List.of(frames.components(group.changed()));
      case SHOUTS -> List.of(level0.shouts(group.changed(), level));
      case LEAVE -> List.of(frames.leave(group.members()));
    };
  }

  /** Returns false if there was nothing to send. */
  private boolean send(long gate, Feed feed) {
    if (feed.view == null) {
      return false;
    }
    feed.view = null;
    sender.accept(new InstanceId(gate), feed.batch.finish());
    return true;
  }
}
