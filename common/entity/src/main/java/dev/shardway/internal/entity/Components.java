package dev.shardway.internal.entity;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.shardway.game.Component;
import dev.shardway.game.Viewers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.jspecify.annotations.Nullable;

/** The components of one entity. Not thread-safe. */
public final class Components {
  /** What the names of the server's own components begin with. */
  public static final String RESERVED = "shardway-";

  /** The most that they may take together, in their stored form. */
  static final int MAX_BYTES = 4 << 20;

  /** The most that a message or a component for a client may take, so that it fits a frame. */
  public static final int MAX_FOR_CLIENT = 60_000;

  /** The most that those shown to watchers may take together, with their names. */
  static final int MAX_FOR_WATCHERS = 8 << 10;

  /** The name and version that each has besides its fields. */
  private static final long HEADER_BYTES = 96;

  private record Slot(Component<?> component, Message value) {
    long bytesAtMost() {
      return HEADER_BYTES + (long) value.getSerializedSize() * Shape.of(component).growth();
    }

    long bytesForWatchers() {
      return component.viewers() == Viewers.WATCHERS ? HEADER_BYTES + value.getSerializedSize() : 0;
    }

    long bytes() {
      return HEADER_BYTES + size(Leftovers.pack(StoredForm.encode(component, value)));
    }
  }

  /** What {@link #encodedSaved} last gave, and what it was made from. */
  private record Encoding(List<Slot> saved, @Nullable RawBsonDocument kept, RawBsonDocument bytes) {
    /** By identity, since values are immutable and an equal one is rare. */
    boolean isOf(List<Slot> slots, @Nullable RawBsonDocument rest) {
      boolean isSame = rest == kept && slots.size() == saved.size();
      for (int i = 0; isSame && i < slots.size(); i++) {
        isSame = slots.get(i) == saved.get(i);
      }
      return isSame;
    }
  }

  // An entity has a few, for which a search beats a hash table in memory and in time.
  private final List<Slot> slots = new ArrayList<>(0);

  /** Stored components that this build has not asked for. */
  private @Nullable RawBsonDocument kept;

  /** Unsaved components that came in a transfer, and have not been asked for. */
  private Map<String, ByteString> carried = Map.of();

  private boolean dirty;
  private @Nullable Encoding encoding;

  /**
   * Reads what {@link #toStored} wrote, and keeps whole what is not among {@code known}. Throws
   * {@link ComponentException} at a newer version, or at a value that does not fit its field.
   */
  public static Components load(Collection<Component<?>> known, BsonDocument stored) {
    Components loaded = new Components();
    BsonDocument rest = new BsonDocument();
    rest.putAll(stored);
    for (Component<?> component : known) {
      BsonValue value = component.isSaved() ? rest.remove(component.name()) : null;
      if (value != null) {
        loaded.slots.add(new Slot(component, StoredForm.decode(component, value)));
      }
    }
    loaded.keep(rest);
    return loaded;
  }

  /** Throws {@link ComponentException} if no value of its type could be stored. */
  public static void checkStorable(Component<?> component) {
    Shape.of(component);
  }

  /** The value under a name, if it has been decoded. */
  public Optional<Message> peek(String name) {
    for (Slot slot : slots) {
      if (slot.component().name().equals(name)) {
        return Optional.of(slot.value());
      }
    }
    return Optional.empty();
  }

  /** Visits those that are shown to exactly these viewers. */
  public void forEachShown(Viewers viewers, BiConsumer<String, Message> visitor) {
    for (Slot slot : slots) {
      if (slot.component().viewers() == viewers && canShow(slot)) {
        visitor.accept(slot.component().name(), slot.value());
      }
    }
  }

  /** As {@link #peek}, and empty for a value that cannot be shown. */
  public Optional<Message> peekShown(String name) {
    return slots.stream()
        .filter(slot -> slot.component().name().equals(name) && canShow(slot))
        .map(Slot::value)
        .findAny();
  }

  /**
   * Takes the other's saved components in place of its own, as clean. The server's own stay, since
   * no exchange changes them, and a scene's obstacles may have changed during one.
   */
  public void replaceSaved(Components other) {
    slots.removeIf(
        slot -> slot.component().isSaved() && !slot.component().name().startsWith(RESERVED));
    BsonDocument rest =
        other.kept == null ? new BsonDocument() : other.kept.decode(new BsonDocumentCodec());
    slots.stream()
        .filter(slot -> slot.component().isSaved())
        .forEach(slot -> rest.remove(slot.component().name()));
    slots.addAll(other.slots);
    keep(rest);
  }

  /**
   * Takes new declarations, and lets go of every former one. A value that is no longer declared, or
   * fails to migrate, is put by as if this build did not know it. Returns the components whose
   * value or viewers are new.
   */
  public List<Component<?>> rebind(
      Map<String, Component<?>> known, Consumer<ComponentException> failed) {
    encoding = null;
    List<Slot> former = List.copyOf(slots);
    List<Component<?>> renewed = new ArrayList<>(known.values());
    slots.clear();
    for (Slot slot : former) {
      Component<?> next = known.get(slot.component().name());
      try {
        if (next != null) {
          Message value = StoredForm.migrate(next, slot.value(), slot.component().version());
          slots.add(new Slot(next, value));
          boolean isAsBefore = next.version() == slot.component().version();
          dirty |= !isAsBefore || next.isSaved() != slot.component().isSaved();
          if (isAsBefore && next.viewers() == slot.component().viewers()) {
            renewed.remove(next);
          }
          continue;
        }
      } catch (ComponentException _) {
        // It fails again below, and is reported there.
      }
      putBy(slot);
    }
    renewed.removeIf(
        component -> {
          try {
            return !has(component);
          } catch (ComponentException e) {
            failed.accept(e);
            return true;
          }
        });
    return renewed;
  }

  /** The value, or the component's default if the entity has none. */
  public <T extends Message> T get(Component<T> component) {
    int index = find(component);
    return index < 0
        ? component.defaultValue()
        : StoredForm.cast(component, slots.get(index).value());
  }

  public boolean has(Component<?> component) {
    return find(component) >= 0;
  }

  /** Throws {@link ComponentException}, and changes nothing, if the value could not be saved. */
  public <T extends Message> void set(Component<T> component, T value) {
    int index = find(component);
    Slot slot = new Slot(component, StoredForm.cast(component, value));
    checkLimits(slot, index);
    checkShown(slot, index);
    if (index < 0) {
      slots.add(slot);
      dirty |= component.isSaved();
    } else {
      Slot old = slots.set(index, slot);
      dirty |= component.isSaved() != old.component().isSaved();
      dirty = dirty || (component.isSaved() && !old.value().equals(value));
    }
  }

  /** Sets the component to a function of its value, and returns the result. */
  public <T extends Message> T update(Component<T> component, UnaryOperator<T> change) {
    T value = change.apply(get(component));
    set(component, value);
    return value;
  }

  public void remove(Component<?> component) {
    int index = find(component);
    if (index >= 0) {
      dirty |= slots.remove(index).component().isSaved();
    }
  }

  /** Whether a saved component changed since the last {@link #toStored}. */
  public boolean isDirty() {
    return dirty;
  }

  /** For when the result of {@link #toStored} did not reach the store. */
  public void markDirty() {
    dirty = true;
  }

  /** A new document of the saved components by name. They then count as clean. */
  public BsonDocument toStored() {
    dirty = false;
    encoding = null;
    return copyOfSaved();
  }

  /** Whether the store would be given anything. */
  public boolean hasAnySaved() {
    return kept != null || slots.stream().anyMatch(slot -> slot.component().isSaved());
  }

  /** As {@link #toStored}, for a copy that the store may never get. */
  public BsonDocument copyOfSaved() {
    BsonDocument stored = kept == null ? new BsonDocument() : kept.decode(new BsonDocumentCodec());
    for (Slot slot : slots) {
      if (slot.component().isSaved()) {
        stored.put(slot.component().name(), StoredForm.encode(slot.component(), slot.value()));
      }
    }
    return stored;
  }

  /** As {@link #copyOfSaved}, but immutable. The steps of a hand-over share one encoding. */
  public RawBsonDocument encodedSaved() {
    List<Slot> saved = new ArrayList<>(slots);
    saved.removeIf(slot -> !slot.component().isSaved());
    if (encoding == null || !encoding.isOf(saved, kept)) {
      encoding = new Encoding(saved, kept, Leftovers.pack(copyOfSaved()));
    }
    return encoding.bytes();
  }

  public Components copy() {
    Components copy = copyOf(_ -> true);
    copy.kept = kept;
    copy.carried = carried;
    copy.dirty = dirty;
    return copy;
  }

  /** As {@link #copyOfSaved}, with the others too, for staff to read. */
  public BsonDocument copyOfAll() {
    BsonDocument all = copyOfSaved();
    for (Slot slot : slots) {
      all.computeIfAbsent(
          slot.component().name(), _ -> StoredForm.encode(slot.component(), slot.value()));
    }
    return all;
  }

  /** The components that a transfer must carry besides the stored ones. */
  public Map<String, ByteString> unsaved() {
    Map<String, ByteString> unsaved = new HashMap<>(carried);
    for (Slot slot : slots) {
      if (!slot.component().isSaved()) {
        unsaved.put(slot.component().name(), CarriedForm.encode(slot.component(), slot.value()));
      }
    }
    return unsaved;
  }

  /** Those of them that have been decoded and pass the test. */
  public Components copyOf(Predicate<Component<?>> test) {
    Components copy = new Components();
    slots.stream().filter(slot -> test.test(slot.component())).forEach(copy.slots::add);
    return copy;
  }

  /** Visits those that have been decoded. */
  public void forEach(BiConsumer<Component<?>, Message> visitor) {
    slots.forEach(slot -> visitor.accept(slot.component(), slot.value()));
  }

  /** One value in the form of {@link #unsaved}, or no bytes if there is none. */
  public ByteString carried(Component<?> component) {
    return has(component) ? CarriedForm.encode(component, get(component)) : ByteString.EMPTY;
  }

  /** Takes what {@link #carried} gave, and returns whether that is a change. */
  public boolean takeCarried(Component<?> component, ByteString carried) {
    Message value = carried.isEmpty() ? null : CarriedForm.decode(component, carried);
    int index = find(component);
    Message former = index < 0 ? null : slots.remove(index).value();
    if (value != null) {
      slots.add(new Slot(component, value));
    }
    return !Objects.equals(former, value);
  }

  /** Replaces the unsaved components with what {@link #unsaved} gave. */
  public void restoreUnsaved(Map<String, ByteString> unsaved) {
    slots.removeIf(slot -> !slot.component().isSaved());
    Map<String, ByteString> arrived = new HashMap<>(unsaved);
    // The build that sent them may not save a component that this one does.
    for (int i = 0; i < slots.size(); i++) {
      Component<?> component = slots.get(i).component();
      ByteString bytes = arrived.remove(component.name());
      if (bytes != null) {
        slots.set(i, new Slot(component, CarriedForm.decode(component, bytes)));
        dirty = true;
      }
    }
    carried = Map.copyOf(arrived);
  }

  /** The component's slot, or -1. What was kept or carried is decoded at its first use. */
  private int find(Component<?> component) {
    String name = component.name();
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).component().name().equals(name)) {
        return i;
      }
    }
    Message value = takeKept(component);
    ByteString bytes = carried.get(name);
    if (bytes != null) {
      // Removed first: what cannot be read fails once, and is then gone as after a crash.
      Map<String, ByteString> rest = new HashMap<>(carried);
      rest.remove(name);
      carried = Map.copyOf(rest);
      value = CarriedForm.decode(component, bytes);
      dirty |= component.isSaved();
    }
    if (value == null) {
      return -1;
    }
    slots.add(new Slot(component, value));
    return slots.size() - 1;
  }

  private @Nullable Message takeKept(Component<?> component) {
    if (kept == null || !component.isSaved() || !kept.containsKey(component.name())) {
      return null;
    }
    BsonDocument rest = kept.decode(new BsonDocumentCodec());
    Message value =
        StoredForm.decode(component, Objects.requireNonNull(rest.remove(component.name())));
    keep(rest);
    return value;
  }

  private void putBy(Slot slot) {
    String name = slot.component().name();
    if (slot.component().isSaved()) {
      BsonDocument rest = kept == null ? new BsonDocument() : kept.decode(new BsonDocumentCodec());
      keep(rest.append(name, StoredForm.encode(slot.component(), slot.value())));
    } else {
      Map<String, ByteString> more = new HashMap<>(carried);
      more.put(name, CarriedForm.encode(slot.component(), slot.value()));
      carried = Map.copyOf(more);
    }
  }

  private void checkShown(Slot next, int replaced) {
    Viewers viewers = next.component().viewers();
    if (viewers == Viewers.OWNER && next.value().getSerializedSize() > MAX_FOR_CLIENT) {
      throw new ComponentException(
          next.component().name(),
          "is too large: its owner can be shown " + MAX_FOR_CLIENT + " bytes");
    }
    if (viewers == Viewers.WATCHERS
        && total(next, replaced, Slot::bytesForWatchers) - keptBytes() > MAX_FOR_WATCHERS) {
      throw new ComponentException(
          next.component().name(), "is too large: watchers can be shown 8 KiB of one entity");
    }
  }

  /** A value that was loaded or migrated has not passed the limits that setting one does. */
  private boolean canShow(Slot slot) {
    return switch (slot.component().viewers()) {
      case NOBODY -> false;
      case OWNER -> slot.value().getSerializedSize() <= MAX_FOR_CLIENT;
      case WATCHERS -> slots.stream().mapToLong(Slot::bytesForWatchers).sum() <= MAX_FOR_WATCHERS;
    };
  }

  private int keptBytes() {
    return kept == null ? 0 : size(kept);
  }

  private void keep(BsonDocument rest) {
    kept = rest.isEmpty() ? null : Leftovers.pack(rest);
  }

  private void checkLimits(Slot next, int replaced) {
    if (Shape.of(next.component()).mayBeTooDeep()) {
      StoredForm.encode(next.component(), next.value());
    }
    if (total(next, replaced, Slot::bytesAtMost) > MAX_BYTES
        && (next.value().getSerializedSize() > MAX_BYTES
            || total(next, replaced, Slot::bytes) > MAX_BYTES)) {
      throw new ComponentException(
          next.component().name(),
          "is too large: an entity's components may take 4 MiB together, as stored");
    }
  }

  private long total(Slot next, int replaced, ToLongFunction<Slot> measure) {
    long total = measure.applyAsLong(next) + keptBytes();
    for (int i = 0; i < slots.size(); i++) {
      total += i == replaced ? 0 : measure.applyAsLong(slots.get(i));
    }
    return total;
  }

  private static int size(RawBsonDocument document) {
    return document.getByteBuffer().remaining();
  }
}
