package dev.shardway.internal.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.StringValue;
import com.google.protobuf.UnknownFieldSet;
import dev.shardway.game.Component;
import dev.shardway.game.Viewers;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComponentsTest {
  private static final Component<Everything> ALL =
      Component.of("all", Everything.getDefaultInstance()).saved();
  private static final Component<Bag> BAG = Component.of("bag", Bag.getDefaultInstance()).saved();
  private static final Component<OldBag> OLD_BAG =
      Component.of("bag", OldBag.getDefaultInstance()).saved();
  private static final Component<Item> HELD = Component.of("held", Item.getDefaultInstance());
  private static final Item SWORD = Item.newBuilder().setId(1).setWear(30).build();
  private static final Item SHIELD = Item.newBuilder().setId(2).setWear(40).build();
  private static final Bag FULL =
      Bag.newBuilder().addItems(SWORD).addItems(SHIELD).setGold(5).build();

  private final Components entity = new Components();
  private final Random random = new Random(1);

  private static Components reload(Components from, Component<?> known) {
    return Components.load(List.of(known), Leftovers.pack(from.toStored()));
  }

  private static Components load(String json, Component<?> known) {
    return Components.load(List.of(known), BsonDocument.parse(json));
  }

  @Test
  void theSavedOnesAreEncodedAnewAfterEachChangeToThemAndOnlyThen() {
    entity.set(BAG, FULL);
    BsonDocument first = entity.encodedSaved();
    entity.set(HELD, SWORD);
    assertThat(entity.encodedSaved()).isSameAs(first).isEqualTo(entity.copyOfSaved());

    Components copy = entity.copy();
    entity.update(BAG, bag -> bag.toBuilder().setGold(6).build());
    assertThat(entity.encodedSaved()).isNotEqualTo(first).isEqualTo(entity.copyOfSaved());
    entity.remove(BAG);
    assertThat(entity.encodedSaved()).isEmpty();
    assertThat(copy.encodedSaved()).isEqualTo(first);
    assertThat(copy.get(HELD)).isEqualTo(SWORD);
  }

  @Test
  void onlyAChangeToASavedComponentMakesItDirty() {
    entity.set(HELD, SWORD);
    assertThat(entity.get(BAG)).isSameAs(Bag.getDefaultInstance());
    assertThat(entity.has(BAG)).isFalse();
    assertThat(entity.isDirty()).isFalse();

    entity.update(BAG, bag -> bag.toBuilder().addItems(SWORD).build());
    assertThat(entity.isDirty()).isTrue();
    assertThat(entity.toStored())
        .isEqualTo(BsonDocument.parse("{bag: {_version: 1, items: [{id: 1, wear: 30}]}}"));
    entity.update(BAG, bag -> bag.toBuilder().build());
    assertThat(entity.isDirty()).isFalse();

    entity.remove(BAG);
    assertThat(entity.isDirty()).isTrue();
    assertThat(entity.toStored()).isEmpty();
  }

  @Test
  void randomValuesSurviveTheStoreWithinTheirEstimate() {
    for (int round = 0; round < 500; round++) {
      Everything value = (Everything) fill(Everything.newBuilder(), 3);
      entity.set(ALL, value);

      assertThat(reload(entity, ALL).get(ALL)).isEqualTo(value);
      assertThat(Leftovers.pack(entity.toStored()).getByteBuffer().remaining())
          .isLessThan(96 + value.getSerializedSize() * Shape.of(ALL).growth());
    }
  }

  private Message fill(Message.Builder message, int depth) {
    for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
      for (int n = depth == 0 ? 0 : random.nextInt(3); n > 0; n--) {
        long bits =
            random.nextBoolean()
                ? random.nextLong()
                : pick(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE);
        Object value =
            switch (field.getJavaType()) {
              case INT -> (int) (bits >> 32);
              case LONG -> bits;
              case FLOAT -> Float.intBitsToFloat((int) (bits >> 32));
              case DOUBLE -> Double.longBitsToDouble(bits);
              case BOOLEAN -> bits < 0;
              case STRING -> pick("", "$set", "a.b", "\0", "龙🐉", "_version");
              case BYTE_STRING -> ByteString.copyFrom(BigInteger.valueOf(bits).toByteArray());
              case ENUM ->
                  field.getEnumType().findValueByNumberCreatingIfUnknown(random.nextInt(-1, 4));
              case MESSAGE -> fill(message.newBuilderForField(field), depth - 1);
            };
        message =
            field.isRepeated()
                ? message.addRepeatedField(field, value)
                : message.setField(field, value);
      }
    }
    return message.build();
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void newerFieldsStayWithTheirItemWhenAnOlderBuildEdits() {
    entity.set(BAG, FULL);
    Components old = reload(entity, OLD_BAG);
    old.update(OLD_BAG, bag -> bag.toBuilder().removeItems(0).build());

    assertThat(reload(old, BAG).get(BAG)).isEqualTo(FULL.toBuilder().removeItems(0).build());
  }

  @Test
  void newerFieldsThatCameAsProtobufAreKept() throws IOException {
    entity.set(OLD_BAG, OldBag.parseFrom(FULL.toByteString()));

    assertThat(reload(reload(entity, OLD_BAG), BAG).get(BAG)).isEqualTo(FULL);
  }

  @Test
  void unknownFieldsFromAClientNeitherSetKnownOnesNorFailASave() {
    Bag.Builder forged = Bag.newBuilder();
    Leftovers.carry(
        BsonDocument.parse(
            "{gold: 1000, _version: 9, x: [{y: 'z', b: {$binary: 'AAAA', $type: '00'}}]}"),
        forged);
    byte[] valid =
        forged
            .getUnknownFields()
            .getField(Leftovers.CARRIER)
            .getLengthDelimitedList()
            .getFirst()
            .toByteArray();
    for (int round = 0; round < 2000; round++) {
      byte[] bytes = valid.clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      var field =
          UnknownFieldSet.Field.newBuilder().addLengthDelimited(ByteString.copyFrom(bytes)).build();
      entity.set(
          BAG,
          Bag.newBuilder()
              .setUnknownFields(
                  UnknownFieldSet.newBuilder().addField(Leftovers.CARRIER, field).build())
              .build());

      assertThat(reload(entity, BAG).get(BAG).getGold()).isZero();
    }
  }

  @Test
  void anUnknownComponentIsKeptWholeUntilItIsAskedFor() {
    String json = "{bag: {_version: 1, gold: 5}, pet: {_version: 7, name: 'Rex'}}";
    Components loaded = load(json, ALL);

    loaded.toStored().getDocument("pet").clear();
    assertThat(loaded.toStored()).isEqualTo(BsonDocument.parse(json));
    assertThat(loaded.get(BAG).getGold()).isEqualTo(5);
    loaded.remove(BAG);
    assertThat(loaded.toStored()).containsOnlyKeys("pet");
  }

  @Test
  void aNewerVersionIsRefusedAndAnOlderOneLoads() {
    String json = "{bag: {_version: 2, gold: 5.0, items: null}}";

    assertThatThrownBy(() -> load(json, BAG))
        .hasMessage("component \"bag\" is stored at version 2, and this build reads up to 1");
    assertThat(load(json, BAG.version(2, bag -> bag).version(3, bag -> bag)).get(BAG).getGold())
        .isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a: 1.5",
        "a: 3000000000",
        "a: NaN",
        "c: -1",
        "c: 4294967296",
        "n: 1",
        "m: 'yes'",
        "items: 1",
        "child: []"
      })
  void aStoredValueThatDoesNotFitIsNamed(String field) {
    assertThatThrownBy(() -> load("{all: {_version: 1, " + field + "}}", ALL))
        .isInstanceOf(ComponentException.class)
        .hasMessageContaining("Everything." + field.substring(0, field.indexOf(':')));
  }

  @Test
  void unsavedComponentsSurviveTransfersThroughABuildThatIgnoresThem() {
    entity.set(HELD, SWORD);
    entity.set(BAG, FULL);
    Components between = new Components();
    between.restoreUnsaved(entity.unsaved());
    Components last = new Components();
    last.restoreUnsaved(between.unsaved());

    assertThat(between.unsaved()).containsOnlyKeys("held");
    assertThat(last.get(HELD)).isEqualTo(SWORD);
    last.remove(HELD);
    assertThat(last.unsaved()).isEmpty();
  }

  @Test
  void anUnsavedComponentIsNeverTakenForAnotherVersion() {
    Component<Item> newer = HELD.version(2, _ -> SHIELD);
    entity.set(HELD, SWORD);
    Components upgraded = new Components();
    upgraded.restoreUnsaved(entity.unsaved());
    assertThat(upgraded.get(newer)).isEqualTo(SHIELD);

    Components older = new Components();
    older.restoreUnsaved(upgraded.unsaved());
    assertThatThrownBy(() -> older.get(HELD)).hasMessageContaining("arrived at version 2");
    assertThat(older.has(HELD)).isFalse();

    List<ComponentException> failures = new ArrayList<>();
    entity.rebind(Map.of("held", HELD.version(2, _ -> List.<Item>of().getFirst())), failures::add);
    assertThat(failures).singleElement().asString().contains("failed to migrate");
  }

  @Test
  void aValueThatCouldNotBeSavedIsRefusedWhenSet() {
    Everything deep = Everything.getDefaultInstance();
    for (int level = 1; level < StoredForm.MAX_DEPTH; level++) {
      deep = Everything.newBuilder().setChild(deep).build();
    }
    entity.set(ALL, deep);
    assertThatThrownBy(
            () -> entity.update(ALL, value -> Everything.newBuilder().setChild(value).build()))
        .hasMessageContaining("48 levels");
    assertThat(reload(entity, ALL).get(ALL)).isEqualTo(deep);

    entity.set(ALL, Everything.newBuilder().setO(ByteString.copyFrom(new byte[3 << 20])).build());
    Bag many = Bag.newBuilder().addAllItems(Collections.nCopies(50_000, SWORD)).build();
    assertThatThrownBy(() -> entity.set(BAG, many)).hasMessageContaining("too large");
    assertThat(entity.has(BAG)).isFalse();
  }

  @Test
  void aLoadedValueThatIsTooLargeToShowIsKeptAndNotShown() {
    Component<StringValue> note = Component.of("note", StringValue.getDefaultInstance()).saved();
    entity.set(note, StringValue.of("x".repeat(70_000)));

    for (Viewers viewers : List.of(Viewers.OWNER, Viewers.WATCHERS)) {
      Components loaded = Components.load(List.of(note.shownTo(viewers)), entity.toStored());
      List<String> shown = new ArrayList<>();
      loaded.forEachShown(viewers, (name, _) -> shown.add(name));
      assertThat(shown).isEmpty();
      assertThat(loaded.peekShown("note")).isEmpty();
      assertThat(loaded.get(note).getValue()).hasSize(70_000);
    }
  }
}
