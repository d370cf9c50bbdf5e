package dev.shardway.internal.map.unit;

import dev.shardway.internal.actor.InstanceId;

/** Where a unit stands in its one life. */
public sealed interface Phase {
  /** The unit holds the character's state. */
  sealed interface Holding extends Phase {
    Avatar avatar();
  }

  /**
   * A seat for a character that is on its way.
   *
   * @param handover the one whose parcel it waits for, or 0 if the character is to be loaded
   * @param source the scene that sends that parcel
   * @param epoch the one that the character is to arrive with
   */
  record Reserved(long handover, InstanceId source, long epoch) implements Phase {
    static final Reserved FOR_LOGIN = new Reserved(0, new InstanceId(0), 0);
  }

  /** It is claiming the character from the store. */
  record Loading() implements Phase {}

  /** In play. In no other phase can the character change. */
  record Live(Avatar avatar) implements Holding {}

  /** An exchange may be writing the character's next revision. */
  record Lent(Avatar avatar) implements Holding {}

  /** The character's state is on its way to the store, with its next owner or with none. */
  record Committing(Avatar avatar) implements Holding {}

  /**
   * The store names another scene, which is still to get the parcel.
   *
   * @param isSameScene whether that scene is this one, moved whole, or another region of its line
   */
  record HandedOver(Avatar avatar, boolean isSameScene) implements Holding {}

  record Gone() implements Phase {}

  /** Any phase but the last may end in {@link Gone}. */
  default boolean mayLeadTo(Phase next) {
    boolean isUsual =
        switch (this) {
          case Reserved _ ->
              next instanceof Reserved || next instanceof Loading || next instanceof Live;
          case Loading _ -> next instanceof Reserved || next instanceof Live;
          case Live _ -> next instanceof Lent || next instanceof Committing;
          case Lent _ -> next instanceof Live;
          case Committing _ -> next instanceof Live || next instanceof HandedOver;
          case HandedOver _, Gone _ -> false;
        };
    return isUsual || (next instanceof Gone && !(this instanceof Gone));
  }
}
