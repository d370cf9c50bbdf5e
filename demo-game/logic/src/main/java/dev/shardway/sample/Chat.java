package dev.shardway.sample;

import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Refusal;
import dev.shardway.game.Unit;
import dev.shardway.proto.ErrorCode;
import dev.shardway.sample.proto.C2M_Say;
import dev.shardway.sample.proto.M2C_Chat;
import dev.shardway.sample.proto.M2C_Say;
import dev.shardway.sample.proto.Whisper;
import dev.shardway.sample.proto.Whispered;
import java.time.Duration;

/** Chat with those nearby, the world, the party or one player. */
final class Chat implements GameModule {
  private static final String WORLD = "world";
  private static final Cooldown SHOUT = new Cooldown("next-shout", Duration.ofSeconds(1));
  private static final int MAX_TEXT = 200;

  @Override
  public void install(Game game) {
    game.add(SHOUT.component());
    game.on(Events.LoggedIn.class, event -> event.unit().join(WORLD));
    game.units()
        .onWaitingRequest(C2M_Say.class, Chat::say)
        .onRequest(
            Whisper.class,
            (unit, whisper) -> {
              unit.push(whisper.getChat());
              return Whispered.getDefaultInstance();
            });
  }

  private static M2C_Say say(Unit unit, C2M_Say request) {
    String text = request.getText().strip();
    if (text.isEmpty()
        || text.length() > MAX_TEXT
        || text.chars().anyMatch(Character::isISOControl)) {
      throw new Refusal(ErrorCode.BAD_REQUEST, "say 1 to " + MAX_TEXT + " characters, on one line");
    }
    Cooldown.SOCIAL.use(unit);
    M2C_Chat chat =
        M2C_Chat.newBuilder()
            .setChannelValue(request.getChannelValue())
            .setFrom(unit.name())
            .setText(text)
            .build();
    switch (request.getChannel()) {
      case NEARBY -> unit.broadcast(chat);
      case WORLD -> {
        SHOUT.use(unit);
        unit.publish(WORLD, chat);
      }
      case PARTY -> unit.publish(Parties.topicOf(Parties.partyOf(unit)), chat);
      case WHISPER ->
          SampleGame.askPlayer(
              unit,
              SampleGame.otherNamed(unit, request.getTo()),
              Whisper.newBuilder().setChat(chat).build(),
              Whispered.class);
      case UNRECOGNIZED -> throw new Refusal(ErrorCode.BAD_REQUEST, "there is no such channel");
    }
    return M2C_Say.getDefaultInstance();
  }
}
