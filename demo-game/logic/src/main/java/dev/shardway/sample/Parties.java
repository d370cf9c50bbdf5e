package dev.shardway.sample;

import dev.shardway.game.Actor;
import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.DeletedCharacter;
import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Refusal;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.game.Viewers;
import dev.shardway.sample.proto.C2M_AcceptInvitation;
import dev.shardway.sample.proto.C2M_DeclineInvitation;
import dev.shardway.sample.proto.C2M_EnterPartyDungeon;
import dev.shardway.sample.proto.C2M_Invite;
import dev.shardway.sample.proto.C2M_LeaveParty;
import dev.shardway.sample.proto.ChangeParty;
import dev.shardway.sample.proto.ChangeParty.Change;
import dev.shardway.sample.proto.ChangedParty;
import dev.shardway.sample.proto.Invitation;
import dev.shardway.sample.proto.Invited;
import dev.shardway.sample.proto.M2C_AcceptInvitation;
import dev.shardway.sample.proto.M2C_DeclineInvitation;
import dev.shardway.sample.proto.M2C_EnterPartyDungeon;
import dev.shardway.sample.proto.M2C_Invite;
import dev.shardway.sample.proto.M2C_LeaveParty;
import dev.shardway.sample.proto.Member;
import dev.shardway.sample.proto.Party;
import dev.shardway.sample.proto.SampleError;
import java.util.UUID;

/** A player's side of a party. The truth is with {@link PartyService}, and members keep copies. */
final class Parties implements GameModule {
  static final Component<Party> PARTY =
      Component.of("party", Party.getDefaultInstance()).saved().shownTo(Viewers.OWNER);
  static final Component<Invitation> INVITATION =
      Component.of("invitation", Invitation.getDefaultInstance()).shownTo(Viewers.OWNER);

  private static final int DUNGEON_ENTRANCE = 200;

  @Override
  public void install(Game game) {
    game.add(PARTY, INVITATION);
    game.host(PartyService.SERVICE).onWaitingRequest(ChangeParty.class, PartyService::change);
    game.units()
        .onWaitingRequest(C2M_Invite.class, Parties::invite)
        .onWaitingRequest(C2M_AcceptInvitation.class, (unit, _) -> accept(unit))
        .onRequest(C2M_DeclineInvitation.class, (unit, _) -> decline(unit))
        .onWaitingRequest(C2M_LeaveParty.class, (unit, _) -> leave(unit))
        .onWaitingRequest(C2M_EnterPartyDungeon.class, (unit, _) -> enterDungeon(unit))
        .onRequest(Invitation.class, Parties::invited)
        .onWaitingMessage(Party.class, Parties::copy);
    game.onCharacterDeleted(Parties::bury);
    game.table("spawn_points", Revival.SpawnPointRow.class)
        .find(DUNGEON_ENTRANCE)
        .ifPresent(
            entrance ->
                game.on(Events.EnteredScene.class, event -> regroup(event.unit(), entrance.map())));
    game.on(
        Events.LoggedIn.class,
        event -> {
          Unit unit = event.unit();
          if (unit.has(PARTY)) {
            String id = partyOf(unit);
            unit.join(topicOf(id));
            unit.later(() -> change(unit, id, Change.NONE));
          }
        });
  }

  static String partyOf(Unit unit) {
    if (!unit.has(PARTY)) {
      throw SampleGame.refusal(SampleError.NO_PARTY, "you are in no party");
    }
    return unit.get(PARTY).getId();
  }

  static String topicOf(String party) {
    return "party/" + party;
  }

  private static M2C_Invite invite(Unit unit, C2M_Invite request) {
    Cooldown.SOCIAL.use(unit);
    UnitId guest = SampleGame.otherNamed(unit, request.getName());
    Invitation.Builder invitation = Invitation.newBuilder().setFrom(unit.name());
    if (!unit.has(PARTY)) {
      // No party is founded for a guest who could not come.
      SampleGame.askPlayer(unit, guest, invitation.build(), Invited.class);
      change(unit, UUID.randomUUID().toString(), Change.FOUND);
    }
    invitation.setPartyId(partyOf(unit));
    SampleGame.askPlayer(unit, guest, invitation.build(), Invited.class);
    return M2C_Invite.getDefaultInstance();
  }

  private static Invited invited(Unit unit, Invitation invitation) {
    if (unit.get(PARTY).getMembersCount() > 1) {
      throw SampleGame.refusal(SampleError.IN_A_PARTY, "that player is in a party");
    }
    if (!invitation.getPartyId().isEmpty()) {
      unit.set(INVITATION, invitation);
    }
    return Invited.getDefaultInstance();
  }

  private static M2C_AcceptInvitation accept(Unit unit) {
    if (!unit.has(INVITATION)) {
      throw SampleGame.refusal(SampleError.NO_PARTY, "nobody has invited you");
    }
    Cooldown.SOCIAL.use(unit);
    Party joined;
    try {
      joined = ask(unit, unit.get(INVITATION).getPartyId(), Change.JOIN, memberOf(unit));
    } catch (Refusal refusal) {
      if (refusal.code() == SampleError.NO_PARTY_VALUE) {
        unit.remove(INVITATION);
      }
      throw refusal;
    }
    unit.remove(INVITATION);
    // Only now, so that a refusal leaves the player in the former party.
    if (unit.has(PARTY) && !partyOf(unit).equals(joined.getId())) {
      leave(unit);
    }
    copy(unit, joined);
    return M2C_AcceptInvitation.getDefaultInstance();
  }

  private static M2C_DeclineInvitation decline(Unit unit) {
    unit.remove(INVITATION);
    return M2C_DeclineInvitation.getDefaultInstance();
  }

  private static M2C_LeaveParty leave(Unit unit) {
    change(unit, partyOf(unit), Change.LEAVE);
    return M2C_LeaveParty.getDefaultInstance();
  }

  private static M2C_EnterPartyDungeon enterDungeon(Unit unit) {
    Fights.checkFreeToGo(unit);
    unit.enterInstance(DUNGEON_ENTRANCE, topicOf(partyOf(unit)));
    return M2C_EnterPartyDungeon.getDefaultInstance();
  }

  /** The portal gives each player a dungeon of their own, which would split the party. */
  private static void regroup(Unit unit, int dungeon) {
    Address.OfScene here = unit.scene().address();
    if (unit.has(PARTY) && here.map() == dungeon && here.instance().startsWith("own:")) {
      String key = topicOf(partyOf(unit));
      unit.later(() -> unit.enterInstance(DUNGEON_ENTRANCE, key));
    }
  }

  private static void bury(Actor actor, DeletedCharacter gone) {
    if (gone.saved().has(PARTY)) {
      Member member = Member.newBuilder().setCharacterId(gone.id().value()).build();
      ask(actor, gone.saved().get(PARTY).getId(), Change.LEAVE, member);
    }
  }

  private static void change(Unit unit, String party, Change change) {
    copy(unit, ask(unit, party, change, memberOf(unit)));
  }

  private static Party ask(Actor asker, String party, Change change, Member member) {
    ChangeParty request = ChangeParty.newBuilder().setChange(change).setMember(member).build();
    return asker
        .call(PartyService.SERVICE.at(party), request, ChangedParty.class)
        .orThrow()
        .getParty();
  }

  private static Member memberOf(Unit unit) {
    return Member.newBuilder().setCharacterId(unit.unitId().value()).setName(unit.name()).build();
  }

  private static void copy(Unit unit, Party news) {
    boolean isListed =
        news.getMembersList().stream()
            .anyMatch(member -> member.getCharacterId() == unit.unitId().value());
    Party mine = unit.get(PARTY);
    if (unit.has(PARTY) && !mine.getId().equals(news.getId())) {
      // A crash came between joining that party and hearing of it.
      if (isListed) {
        change(unit, news.getId(), Change.LEAVE);
      }
    } else if (!isListed) {
      unit.remove(PARTY);
      unit.leave(topicOf(news.getId()));
    } else if (news.getRevision() > mine.getRevision()) {
      unit.set(PARTY, news);
      unit.join(topicOf(news.getId()));
    }
  }
}
