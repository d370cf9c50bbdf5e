package dev.shardway.internal.tables;

import dev.shardway.internal.tables.ValueType.Choice;
import dev.shardway.internal.tables.ValueType.ListOf;
import dev.shardway.internal.tables.ValueType.Scalar;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A component of a table's record. */
record Field(String name, String key, ValueType type, boolean optional) {
  private static final Map<Type, ValueType> SCALARS =
      Map.ofEntries(
          Map.entry(int.class, Scalar.INT),
          Map.entry(Integer.class, Scalar.INT),
          Map.entry(long.class, Scalar.LONG),
          Map.entry(Long.class, Scalar.LONG),
          Map.entry(float.class, Scalar.FLOAT),
          Map.entry(Float.class, Scalar.FLOAT),
          Map.entry(double.class, Scalar.DOUBLE),
          Map.entry(Double.class, Scalar.DOUBLE),
          Map.entry(boolean.class, Scalar.BOOLEAN),
          Map.entry(Boolean.class, Scalar.BOOLEAN),
          Map.entry(String.class, Scalar.STRING));

  static Field of(RecordComponent component) {
    Type declared = component.getGenericType();
    Type value = unwrap(declared, Optional.class);
    Type item = unwrap(value, List.class);
    ValueType type =
        item instanceof Class<?> choice && choice.isEnum()
            ? new Choice(List.of(choice.getEnumConstants()))
            : SCALARS.get(item);
    if (type == null) {
      throw new IllegalArgumentException(
          "%s.%s: a table cannot hold %s"
              .formatted(
                  component.getDeclaringRecord().getName(),
                  component.getName(),
                  declared.getTypeName()));
    }
    String name = component.getName();
    return new Field(
        name, Words.key(name), item == value ? type : new ListOf(type), value != declared);
  }

  private static Type unwrap(Type type, Class<?> wrapper) {
    return type instanceof ParameterizedType generic && generic.getRawType() == wrapper
        ? generic.getActualTypeArguments()[0]
        : type;
  }

  /** The type of the value, or of each item if it is a list. */
  ValueType itemType() {
    return type instanceof ListOf(ValueType item) ? item : type;
  }

  boolean holdsWholeNumbers() {
    return itemType() == Scalar.INT || itemType() == Scalar.LONG;
  }
}
