package dev.shardway.internal.game;

import dev.shardway.game.Account;
import dev.shardway.game.Accounts;
import dev.shardway.game.State;
import dev.shardway.game.UnitId;
import dev.shardway.internal.records.AccountRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an actor can read of any account. */
record AccountAccess(GameActor actor) implements Accounts {
  @Override
  public Optional<Account> find(String name) {
    return NameSearch.find(actor, name, AccountRecord::key)
        .map(found -> new AccountRecord(found).account());
  }

  @Override
  public Account of(UnitId character) {
    return actor.waitFor(() -> actor.custody().readCharacter(actor, character).account());
  }

  @Override
  public List<UnitId> characters(Account account) {
    return stored(account).characters().stream().map(each -> new UnitId(each.getId())).toList();
  }

  @Override
  public State read(Account account) {
    return actor.waitFor(
        () ->
            new Draft(actor, actor.custody().readAccountState(actor, account).components())
                .sealed());
  }

  @Override
  public Map<String, String> claims(Account account) {
    return stored(account).claims();
  }

  private AccountRecord stored(Account account) {
    return actor.waitFor(() -> actor.custody().readAccount(actor, account));
  }
}
