package dev.shardway.sample;

import dev.shardway.game.Component;
import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Refusal;
import dev.shardway.game.State;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.game.Viewers;
import dev.shardway.proto.ErrorCode;
import dev.shardway.sample.proto.Bag;
import dev.shardway.sample.proto.C2M_AcceptTrade;
import dev.shardway.sample.proto.C2M_DeclineTrade;
import dev.shardway.sample.proto.C2M_OfferTrade;
import dev.shardway.sample.proto.Item;
import dev.shardway.sample.proto.M2C_AcceptTrade;
import dev.shardway.sample.proto.M2C_DeclineTrade;
import dev.shardway.sample.proto.M2C_OfferTrade;
import dev.shardway.sample.proto.M2C_TradeAnswered;
import dev.shardway.sample.proto.Offer;
import dev.shardway.sample.proto.OfferWithdrawn;
import dev.shardway.sample.proto.Offered;
import dev.shardway.sample.proto.SampleError;
import java.util.UUID;

/** One player offers and the other accepts, which changes both bags or neither. */
record Trade(Bags bags) implements GameModule {
  static final Component<Offer> OFFER =
      Component.of("offer", Offer.getDefaultInstance()).shownTo(Viewers.OWNER);

  /** The offer that its maker still stands by. It is saved, so that the exchange can check it. */
  private static final Component<Offer> MADE =
      Component.of("made-offer", Offer.getDefaultInstance()).saved();

  @Override
  public void install(Game game) {
    game.add(OFFER, MADE);
    game.on(
        Events.LoggingOut.class,
        event -> {
          withdraw(event.unit());
          turnDown(event.unit());
        });
    game.units()
        .onWaitingRequest(C2M_OfferTrade.class, this::offer)
        .onWaitingRequest(C2M_AcceptTrade.class, Trade::accept)
        .onRequest(C2M_DeclineTrade.class, Trade::decline)
        .onMessage(M2C_TradeAnswered.class, Unit::push)
        .onMessage(OfferWithdrawn.class, Trade::forget)
        .onRequest(Offer.class, Trade::receive);
  }

  private M2C_OfferTrade offer(Unit unit, C2M_OfferTrade request) {
    withdraw(unit);
    if (request.getName().isEmpty()) {
      return M2C_OfferTrade.getDefaultInstance();
    }
    if (request.getGive().getGold() < 0
        || request.getWant().getGold() < 0
        || request.getWantedKindsCount() > Bags.SLOTS
        || request.getWant().getSerializedSize() > 64 * Bags.SLOTS) {
      throw new Refusal(ErrorCode.BAD_REQUEST, "no bag could hold that");
    }
    Cooldown.SOCIAL.use(unit);
    UnitId taker = SampleGame.otherNamed(unit, request.getName());
    Bag.Builder given = Bag.newBuilder();
    Holdings.move(request.getGive(), unit.get(Bags.BAG).toBuilder(), given);
    Offer offer =
        Offer.newBuilder()
            .setId("trade/" + UUID.randomUUID())
            .setFrom(unit.unitId().value())
            .setFromName(unit.name())
            .setTo(taker.value())
            .setGive(request.getGive())
            .setWant(request.getWant())
            .addAllItems(given.getItemsList())
            .addAllWantedItems(request.getWantedKindsList().stream().map(this::anyOf).toList())
            .build();
    unit.set(MADE, offer);
    SampleGame.askPlayer(unit, taker, offer, Offered.class);
    return M2C_OfferTrade.newBuilder().setOfferId(offer.getId()).build();
  }

  private Item anyOf(int kind) {
    Bags.ItemRow row =
        bags.items
            .find(kind)
            .orElseThrow(
                () -> SampleGame.refusal(SampleError.NO_SUCH_ITEM, "no item is of kind " + kind));
    return Item.newBuilder().setKind(kind).setName(row.name()).build();
  }

  private static void withdraw(Unit maker) {
    Offer offer = maker.get(MADE);
    maker.remove(MADE);
    // An offer that release 0.1.0 saved does not say to whom it went.
    if (offer.getTo() != 0) {
      maker.tell(
          new UnitId(offer.getTo()), OfferWithdrawn.newBuilder().setOfferId(offer.getId()).build());
    }
  }

  private static void forget(Unit taker, OfferWithdrawn news) {
    if (taker.get(OFFER).getId().equals(news.getOfferId())) {
      taker.remove(OFFER);
    }
  }

  private static Offered receive(Unit taker, Offer offer) {
    if (taker.get(OFFER).getFrom() != offer.getFrom()) {
      turnDown(taker);
    }
    taker.set(OFFER, offer);
    return Offered.getDefaultInstance();
  }

  private static void turnDown(Unit taker) {
    if (taker.has(OFFER)) {
      answer(taker, taker.get(OFFER), false);
    }
  }

  private static M2C_AcceptTrade accept(Unit unit, C2M_AcceptTrade request) {
    Offer offer = offerTo(unit, request.getOfferId());
    Cooldown.SOCIAL.use(unit);
    try {
      unit.characters()
          .exchange(
              offer.getId(),
              new UnitId(offer.getFrom()),
              unit.unitId(),
              (maker, taker) -> swap(offer, maker, taker));
    } catch (Refusal refusal) {
      // Each try holds the maker still, so one that the rules refuse is the last.
      if (SampleError.forNumber(refusal.code()) != null) {
        answer(unit, offer, false);
      }
      throw refusal;
    }
    answer(unit, offer, true);
    return M2C_AcceptTrade.getDefaultInstance();
  }

  private static M2C_DeclineTrade decline(Unit unit, C2M_DeclineTrade request) {
    answer(unit, offerTo(unit, request.getOfferId()), false);
    return M2C_DeclineTrade.getDefaultInstance();
  }

  private static Offer offerTo(Unit unit, String id) {
    if (!unit.has(OFFER) || !unit.get(OFFER).getId().equals(id)) {
      throw noSuchOffer();
    }
    return unit.get(OFFER);
  }

  private static void answer(Unit unit, Offer offer, boolean isAccepted) {
    unit.remove(OFFER);
    unit.tell(
        new UnitId(offer.getFrom()),
        M2C_TradeAnswered.newBuilder()
            .setOfferId(offer.getId())
            .setByName(unit.name())
            .setIsAccepted(isAccepted)
            .build());
  }

  private static void swap(Offer offer, State maker, State taker) {
    if (!maker.get(MADE).getId().equals(offer.getId())) {
      throw noSuchOffer();
    }
    Bag.Builder makers = maker.get(Bags.BAG).toBuilder();
    Bag.Builder takers = taker.get(Bags.BAG).toBuilder();
    Holdings.move(offer.getGive(), makers, takers);
    Holdings.move(offer.getWant(), takers, makers);
    offer.getWantedItemsList().forEach(wanted -> makers.addItems(Bags.takeLike(takers, wanted)));
    if (Math.max(makers.getItemsCount(), takers.getItemsCount()) > Bags.SLOTS) {
      throw SampleGame.refusal(SampleError.BAG_FULL, "a bag would overflow");
    }
    maker.remove(MADE);
    maker.set(Bags.BAG, makers.build());
    taker.set(Bags.BAG, takers.build());
  }

  private static Refusal noSuchOffer() {
    return SampleGame.refusal(SampleError.NO_SUCH_OFFER, "that offer does not stand");
  }
}
