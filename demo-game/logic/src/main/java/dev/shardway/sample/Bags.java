package dev.shardway.sample;

import dev.shardway.game.Component;
import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.State;
import dev.shardway.game.Table;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.game.Viewers;
import dev.shardway.sample.proto.Bag;
import dev.shardway.sample.proto.C2M_ListItemKinds;
import dev.shardway.sample.proto.C2M_UseItem;
import dev.shardway.sample.proto.Item;
import dev.shardway.sample.proto.M2C_ListItemKinds;
import dev.shardway.sample.proto.M2C_UseItem;
import dev.shardway.sample.proto.SampleError;
import java.util.function.Predicate;

/** Items and gold. */
final class Bags implements GameModule {
  static final Component<Bag> BAG =
      Component.of("bag", Bag.getDefaultInstance()).saved().shownTo(Viewers.OWNER);
  static final int SLOTS = 40;

  private static final int POTION = 1;
  private static final int STARTING_GOLD = 100;

  record ItemRow(int id, String name, int heals, int price) {}

  final Table<ItemRow> items;
  private final ItemRow potion;

  Bags(Game game) {
    items = game.table("items", ItemRow.class);
    potion = items.require(POTION);
  }

  @Override
  public void install(Game game) {
    game.add(BAG);
    game.units()
        .onRequest(C2M_UseItem.class, this::use)
        .onRequest(C2M_ListItemKinds.class, (_, _) -> kinds());
    game.on(
        Events.LoggedIn.class,
        event -> {
          Unit unit = event.unit();
          if (unit.protocolLevel() > 0) {
            issue(unit, unit.unitId());
          }
        });
  }

  /** Gives a character its starting bag, unless it has one. */
  void issue(State character, UnitId id) {
    if (!character.has(BAG)) {
      character.set(BAG, Bag.newBuilder().setGold(STARTING_GOLD).build());
      give(character, id, potion);
      give(character, id, potion);
    }
  }

  /** Makes an item, unless the bag is full. The count is saved with it, so no id comes twice. */
  static boolean give(Unit unit, ItemRow row) {
    return give(unit, unit.unitId(), row);
  }

  private static boolean give(State character, UnitId id, ItemRow row) {
    Bag bag = character.get(BAG);
    if (bag.getItemsCount() >= SLOTS) {
      return false;
    }
    Item.Builder item =
        Item.newBuilder().setId(id + "-" + bag.getMade()).setKind(row.id()).setName(row.name());
    character.set(BAG, bag.toBuilder().addItems(item).setMade(bag.getMade() + 1).build());
    return true;
  }

  static Item take(Bag.Builder bag, String itemId) {
    return takeFirst(bag, item -> item.getId().equals(itemId));
  }

  static Item takeLike(Bag.Builder bag, Item sample) {
    return takeFirst(bag, item -> item.getKind() == sample.getKind());
  }

  private static Item takeFirst(Bag.Builder bag, Predicate<Item> isWanted) {
    for (int i = 0; i < bag.getItemsCount(); i++) {
      Item item = bag.getItems(i);
      if (isWanted.test(item)) {
        bag.removeItems(i);
        return item;
      }
    }
    throw SampleGame.refusal(SampleError.NO_SUCH_ITEM, "the bag has no such item");
  }

  private M2C_UseItem use(Unit unit, C2M_UseItem request) {
    Bag.Builder bag = unit.get(BAG).toBuilder();
    ItemRow row = items.require(take(bag, request.getItemId()).getKind());
    int healed = Combat.heal(unit, row.heals());
    if (row.heals() > 0 && healed == 0) {
      throw SampleGame.refusal(SampleError.UNHURT, "you are at full health");
    }
    int price = row.heals() > 0 ? 0 : row.price();
    unit.set(BAG, bag.setGold(bag.getGold() + price).build());
    return M2C_UseItem.newBuilder().setHealed(healed).setGold(price).build();
  }

  private M2C_ListItemKinds kinds() {
    M2C_ListItemKinds.Builder reply = M2C_ListItemKinds.newBuilder().setSlots(SLOTS);
    for (ItemRow row : items) {
      reply
          .addKindsBuilder()
          .setId(row.id())
          .setName(row.name())
          .setHeals(row.heals())
          .setPrice(row.price());
    }
    return reply.build();
  }
}
