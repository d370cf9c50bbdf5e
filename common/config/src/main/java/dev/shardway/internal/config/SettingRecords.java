package dev.shardway.internal.config;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a section into a game's record. The component {@code maxPrice} has the key {@code
 * max-price}.
 */
final class SettingRecords {
  private static final Map<Type, Function<Setting, Object>> SCALARS =
      Map.ofEntries(
          Map.entry(Boolean.class, Setting::flag),
          Map.entry(Integer.class, SettingRecords::integer),
          Map.entry(Long.class, Setting::wholeNumber),
          Map.entry(Float.class, SettingRecords::singlePrecision),
          Map.entry(Double.class, setting -> setting.number()),
          Map.entry(String.class, Setting::textOrEmpty),
          Map.entry(Duration.class, setting -> setting.duration("0s", "36500d")));

  private SettingRecords() {}

  /** A key that has no default must be given. */
  static Object read(Setting section, Class<?> type, @Nullable Object defaults) {
    RecordComponent[] fields = type.getRecordComponents();
    section.withKeys(Arrays.stream(fields).map(SettingRecords::keyOf).toArray(String[]::new));
    try {
      Object[] values = new Object[fields.length];
      for (int i = 0; i < fields.length; i++) {
        Method accessor = fields[i].getAccessor();
        accessor.setAccessible(true);
        Object usual = defaults == null ? null : accessor.invoke(defaults);
        Setting given = section.get(keyOf(fields[i]));
        values[i] =
            given.node() == null && usual != null
                ? usual
                : valueOf(given, fields[i].getGenericType(), usual);
      }
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              Arrays.stream(fields).map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (InvocationTargetException e) {
      // The record's own check of its values.
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw section.mistake(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot make a " + type.getName(), e);
    }
  }

  private static Object valueOf(Setting setting, Type type, @Nullable Object usual) {
    Function<Setting, Object> scalar = SCALARS.get(boxed(type));
    if (scalar != null) {
      return scalar.apply(setting);
    }
    return switch (type) {
      case Class<?> record when record.isRecord() -> read(setting, record, usual);
      case Class<?> choices when choices.isEnum() -> constant(setting, choices);
      case ParameterizedType list when list.getRawType() == List.class ->
          setting.items().stream()
              .map(item -> valueOf(item, list.getActualTypeArguments()[0], null))
              .toList();
      case ParameterizedType map
          when map.getRawType() == Map.class && map.getActualTypeArguments()[0] == String.class -> {
        Map<String, Object> entries = new LinkedHashMap<>();
        setting
            .entries()
            .forEach(
                (key, value) ->
                    entries.put(key, valueOf(value, map.getActualTypeArguments()[1], null)));
        yield Collections.unmodifiableMap(entries);
      }
      default -> throw setting.mistake("a setting cannot be a " + type.getTypeName());
    };
  }

  private static Object constant(Setting setting, Class<?> choices) {
    Object[] constants = choices.getEnumConstants();
    List<String> labels =
        Arrays.stream(constants)
            .map(each -> ((Enum<?>) each).name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    return constants[labels.indexOf(setting.oneOf(labels))];
  }

  private static int integer(Setting setting) {
    return setting.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static float singlePrecision(Setting setting) {
    float number = (float) setting.number();
    if (Float.isInfinite(number)) {
      throw setting.expected("a number that fits a float");
    }
    return number;
  }

  private static Type boxed(Type type) {
    return type instanceof Class<?> plain ? MethodType.methodType(plain).wrap().returnType() : type;
  }

  private static String keyOf(RecordComponent field) {
    return field.getName().replaceAll("([a-z0-9])([A-Z])", "$1-$2").toLowerCase(Locale.ROOT);
  }
}
