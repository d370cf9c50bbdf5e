package dev.shardway.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.game.Point;
import dev.shardway.sample.proto.C2M_AcceptInvitation;
import dev.shardway.sample.proto.C2M_AcceptTrade;
import dev.shardway.sample.proto.C2M_DeclineTrade;
import dev.shardway.sample.proto.C2M_EnterPartyDungeon;
import dev.shardway.sample.proto.C2M_Invite;
import dev.shardway.sample.proto.C2M_LeaveParty;
import dev.shardway.sample.proto.C2M_OfferTrade;
import dev.shardway.sample.proto.C2M_Say;
import dev.shardway.sample.proto.C2M_UseItem;
import dev.shardway.sample.proto.Channel;
import dev.shardway.sample.proto.Goods;
import dev.shardway.sample.proto.Item;
import dev.shardway.sample.proto.M2C_AcceptInvitation;
import dev.shardway.sample.proto.M2C_AcceptTrade;
import dev.shardway.sample.proto.M2C_Chat;
import dev.shardway.sample.proto.M2C_DeclineTrade;
import dev.shardway.sample.proto.M2C_EnterPartyDungeon;
import dev.shardway.sample.proto.M2C_Invite;
import dev.shardway.sample.proto.M2C_LeaveParty;
import dev.shardway.sample.proto.M2C_OfferTrade;
import dev.shardway.sample.proto.M2C_Say;
import dev.shardway.sample.proto.M2C_TradeAnswered;
import dev.shardway.sample.proto.M2C_UseItem;
import dev.shardway.sample.proto.Member;
import dev.shardway.testkit.TestPlayer;
import dev.shardway.testkit.TestWorld;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlayersTest {
  private static final int DUNGEON_PORTAL = 1;

  @RegisterExtension final TestWorld world = TestWorld.of(new SampleGame());

  @Test
  void chatReachesItsChannelAndAPartySharesADungeon() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    TestPlayer cy = world.enter("Cy");
    invite(ann, "bob");
    accept(bob);
    bob.request(C2M_EnterPartyDungeon.getDefaultInstance(), M2C_EnterPartyDungeon.class);
    assertThat(membersOf(ann)).containsExactly("Ann", "Bob");

    for (Channel channel : List.of(Channel.NEARBY, Channel.WORLD, Channel.PARTY, Channel.WHISPER)) {
      ann.request(
          C2M_Say.newBuilder().setChannel(channel).setTo("Cy").setText("hello").build(),
          M2C_Say.class);
      world.tick();
    }
    assertThat(bob.received(M2C_Chat.class))
        .map(M2C_Chat::getChannel)
        .containsExactly(Channel.WORLD, Channel.PARTY);
    assertThat(cy.received(M2C_Chat.class))
        .map(M2C_Chat::getChannel)
        .containsExactly(Channel.NEARBY, Channel.WORLD, Channel.WHISPER);
    assertThatThrownBy(
            () ->
                cy.request(C2M_EnterPartyDungeon.getDefaultInstance(), M2C_EnterPartyDungeon.class))
        .hasMessageContaining("no party");

    ann.run(unit -> unit.put(new Point(-18, 0, -10)));
    ann.session().teleport(DUNGEON_PORTAL).join();
    world.tick();
    assertThat(ann.<Integer>ask(unit -> unit.scene().units().size())).isEqualTo(2);
    bob.leave();
    ann.request(C2M_LeaveParty.getDefaultInstance(), M2C_LeaveParty.class);
    assertThat(membersOf(ann)).isEmpty();
    assertThat(membersOf(world.enter("Bob"))).containsExactly("Bob");
  }

  @Test
  void noMistakeMakesOrBreaksAPartyAndADeletedMemberLeavesIt() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    TestPlayer cy = world.enterAtLevel2("Cy");
    assertThatThrownBy(() -> invite(ann, "Nobody")).hasMessageContaining("no other player");
    assertThat(membersOf(ann)).isEmpty();

    invite(cy, "Ann");
    cy.request(C2M_LeaveParty.getDefaultInstance(), M2C_LeaveParty.class);
    invite(ann, "Bob");
    accept(bob);
    assertThatThrownBy(() -> accept(ann)).hasMessageContaining("broken up");
    assertThat(membersOf(ann)).containsExactly("Ann", "Bob");
    assertThatThrownBy(() -> accept(ann)).hasMessageContaining("nobody has invited");

    world.enter("Dee");
    invite(cy, "Dee");
    invite(ann, "Cy");
    accept(cy);
    cy.session().leaveGame().join();
    cy.session().renameCharacter(cy.id().value(), "Cyrus").join();
    assertThat(membersOf(ann)).containsExactly("Ann", "Bob", "Cy");
    cy.session().deleteCharacter(cy.id().value()).join();
    world.advanceUntil(() -> membersOf(ann).equals(List.of("Ann", "Bob")), Duration.ofSeconds(5));
  }

  @Test
  void aTradeNeedsBothToHaveWhatTheyOffered() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    List<Item> potions = ann.get(Bags.BAG).getItemsList();
    C2M_AcceptTrade spent = offer(ann, potions.getFirst(), 10);
    C2M_UseItem drink = C2M_UseItem.newBuilder().setItemId(potions.getFirst().getId()).build();
    assertThatThrownBy(() -> ann.request(drink, M2C_UseItem.class))
        .hasMessageContaining("full health");
    ann.run(unit -> unit.update(Combat.HEALTH, health -> health.toBuilder().setCurrent(1).build()));
    assertThat(ann.request(drink, M2C_UseItem.class).getHealed()).isEqualTo(50);
    assertThatThrownBy(() -> bob.request(spent, M2C_AcceptTrade.class))
        .hasMessageContaining("no such item");
    C2M_AcceptTrade dear = offer(ann, potions.getLast(), 101);
    assertThatThrownBy(() -> bob.request(dear, M2C_AcceptTrade.class))
        .hasMessageContaining("not enough gold");
    C2M_AcceptTrade withdrawn = offer(ann, potions.getLast(), 1);
    ann.request(C2M_OfferTrade.getDefaultInstance(), M2C_OfferTrade.class);
    assertThatThrownBy(() -> bob.request(withdrawn, M2C_AcceptTrade.class))
        .hasMessageContaining("does not stand");
    assertThat(bob.<Boolean>ask(unit -> unit.has(Trade.OFFER))).isFalse();

    bob.request(offer(ann, potions.getLast(), 30), M2C_AcceptTrade.class);

    assertThat(ann.get(Bags.BAG).getItemsList()).isEmpty();
    assertThat(bob.get(Bags.BAG).getItemsList()).hasSize(3).contains(potions.getLast());
    assertThat(List.of(ann.get(Bags.BAG).getGold(), bob.get(Bags.BAG).getGold()))
        .containsExactly(130L, 70L);

    C2M_Invite pester = C2M_Invite.newBuilder().setName("Ann").build();
    assertThatThrownBy(
            () -> IntStream.range(0, 21).forEach(_ -> bob.request(pester, M2C_Invite.class)))
        .hasMessageContaining("wait a moment");
    world.advance(Duration.ofSeconds(1));
    bob.request(pester, M2C_Invite.class);
  }

  @Test
  void theMakerOfAnOfferHearsTheAnswer() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    Item potion = ann.get(Bags.BAG).getItems(0);
    C2M_AcceptTrade declined = offer(ann, potion, 50);

    bob.request(
        C2M_DeclineTrade.newBuilder().setOfferId(declined.getOfferId()).build(),
        M2C_DeclineTrade.class);
    assertThatThrownBy(() -> bob.request(declined, M2C_AcceptTrade.class))
        .hasMessageContaining("does not stand");
    bob.request(offer(ann, potion, 5), M2C_AcceptTrade.class);
    world.tick();

    assertThat(ann.received(M2C_TradeAnswered.class))
        .map(answer -> answer.getByName() + " " + answer.getIsAccepted())
        .containsExactly("Bob false", "Bob true");
  }

  @Test
  void anOfferThatEndsOnOneSideEndsOnTheOther() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    TestPlayer cy = world.enter("Cy");
    offer(ann, ann.get(Bags.BAG).getItems(0), 1);
    C2M_AcceptTrade later = offer(cy, cy.get(Bags.BAG).getItems(0), 2);
    ann.request(C2M_OfferTrade.getDefaultInstance(), M2C_OfferTrade.class);
    world.tick();
    assertThat(ann.received(M2C_TradeAnswered.class)).hasSize(1);
    assertThat(bob.get(Trade.OFFER).getId()).isEqualTo(later.getOfferId());

    cy.leave();
    world.tick();
    assertThat(bob.<Boolean>ask(unit -> unit.has(Trade.OFFER))).isFalse();

    offer(ann, ann.get(Bags.BAG).getItems(0), 3);
    bob.leave();
    world.tick();
    assertThat(ann.received(M2C_TradeAnswered.class))
        .map(M2C_TradeAnswered::getIsAccepted)
        .containsExactly(false, false);
  }

  @Test
  void anOfferMayWantItemsByTheirKind() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    assertThatThrownBy(() -> askFor(ann, 99)).hasMessageContaining("no item is of kind 99");
    assertThatThrownBy(() -> bob.request(askFor(ann, 1, 1, 1), M2C_AcceptTrade.class))
        .hasMessageContaining("no such item");

    bob.request(askFor(ann, 1, 1), M2C_AcceptTrade.class);

    assertThat(ann.get(Bags.BAG).getItemsList()).hasSize(4).doesNotHaveDuplicates();
    assertThat(bob.get(Bags.BAG).getItemsList()).isEmpty();
  }

  private static C2M_AcceptTrade askFor(TestPlayer maker, Integer... kinds) {
    return offerBob(maker, C2M_OfferTrade.newBuilder().addAllWantedKinds(List.of(kinds)));
  }

  private static C2M_AcceptTrade offer(TestPlayer maker, Item item, long price) {
    return offerBob(
        maker,
        C2M_OfferTrade.newBuilder()
            .setGive(Goods.newBuilder().addItemIds(item.getId()))
            .setWant(Goods.newBuilder().setGold(price)));
  }

  private static C2M_AcceptTrade offerBob(TestPlayer maker, C2M_OfferTrade.Builder terms) {
    C2M_OfferTrade offer = terms.setName("Bob").build();
    return C2M_AcceptTrade.newBuilder()
        .setOfferId(maker.request(offer, M2C_OfferTrade.class).getOfferId())
        .build();
  }

  private static List<String> membersOf(TestPlayer player) {
    return player.get(Parties.PARTY).getMembersList().stream().map(Member::getName).toList();
  }

  private static void invite(TestPlayer host, String guest) {
    host.request(C2M_Invite.newBuilder().setName(guest).build(), M2C_Invite.class);
  }

  private static void accept(TestPlayer guest) {
    guest.request(C2M_AcceptInvitation.getDefaultInstance(), M2C_AcceptInvitation.class);
  }
}
