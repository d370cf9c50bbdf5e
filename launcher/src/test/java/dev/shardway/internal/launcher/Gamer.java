package dev.shardway.internal.launcher;

import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import dev.shardway.client.Client;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import dev.shardway.internal.config.Address;
import dev.shardway.proto.SceneInfo;
import dev.shardway.sample.proto.Bag;
import dev.shardway.sample.proto.C2M_AcceptTrade;
import dev.shardway.sample.proto.C2M_OfferTrade;
import dev.shardway.sample.proto.ChatProto;
import dev.shardway.sample.proto.Goods;
import dev.shardway.sample.proto.M2C_Chat;
import dev.shardway.sample.proto.M2C_OfferTrade;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/** A player of the sample game, on the client library. */
final class Gamer implements SessionListener, AutoCloseable {
  final String name = "P" + UUID.randomUUID().toString().substring(0, 8);
  final List<String> chat = new CopyOnWriteArrayList<>();
  final AtomicInteger resumes = new AtomicInteger();
  final Session session;
  final long id;

  private final Client client;

  Gamer(Address realm) {
    client =
        Client.builder(realm.toString())
            .timeout(Duration.ofSeconds(90))
            .messages(ChatProto.getDescriptor())
            .build();
    session = client.login(name, "111111", this).join();
    id = session.createCharacter(name, 1).join().getId();
    session.enterGame(id).join();
  }

  <R extends Message> R call(Message request, Class<R> reply) {
    return session.request(request, reply).join();
  }

  /** Waits until its client is shown such a value. */
  <T extends Message> T shown(String component, Parser<T> parser, Predicate<T> wanted) {
    return Awaitility.await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> session.self().flatMap(self -> self.component(component, parser)).filter(wanted),
            Optional::isPresent)
        .orElseThrow();
  }

  Bag bag() {
    return shown("bag", Bag.parser(), _ -> true);
  }

  /** Goes to a map, counted from 0. */
  void transfer(int map) {
    session.transfer(map).join();
    InProcessCluster.await(() -> session.scene().map(SceneInfo::getMapId).orElse(0) == map + 1);
  }

  /** Offers its first item for 30 gold. */
  C2M_AcceptTrade offerTo(Gamer other) {
    C2M_OfferTrade offer =
        C2M_OfferTrade.newBuilder()
            .setName(other.name)
            .setGive(Goods.newBuilder().addItemIds(bag().getItems(0).getId()))
            .setWant(Goods.newBuilder().setGold(30))
            .build();
    return C2M_AcceptTrade.newBuilder()
        .setOfferId(call(offer, M2C_OfferTrade.class).getOfferId())
        .build();
  }

  @Override
  public void onMessage(Session from, Message message) {
    if (message instanceof M2C_Chat line) {
      chat.add(line.getText());
    }
  }

  @Override
  public void onResumed(Session from) {
    resumes.incrementAndGet();
  }

  @Override
  public void close() {
    client.close();
  }
}
