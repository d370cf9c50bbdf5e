package dev.shardway.internal.entity;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import java.math.BigDecimal;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.types.Decimal128;

/** Protobuf's plain values as BSON, and back. */
final class Scalars {
  private static final BigDecimal TWO_TO_THE_64 = BigDecimal.TWO.pow(64);

  private Scalars() {}

  static BsonValue encode(FieldDescriptor field, Object value) {
    return switch (value) {
      case Integer number ->
          isUnsigned(field) ? new BsonInt64(Integer.toUnsignedLong(number)) : new BsonInt32(number);
      case Long number ->
          isUnsigned(field) && number < 0
              ? new BsonDecimal128(Decimal128.parse(Long.toUnsignedString(number)))
              : new BsonInt64(number);
      case Number fraction -> new BsonDouble(fraction.doubleValue());
      case Boolean flag -> BsonBoolean.valueOf(flag);
      case String text -> new BsonString(text);
      case ByteString bytes -> new BsonBinary(bytes.toByteArray());
      // By number, so that a constant can be renamed, and one of a newer build is kept.
      default -> new BsonInt32(((EnumValueDescriptor) value).getNumber());
    };
  }

  /**
   * Takes any kind of number that fits, since mongosh picks the kind for whoever edits by hand.
   * Throws {@link ArithmeticException} or a {@link org.bson.BSONException} otherwise.
   */
  static Object decode(FieldDescriptor field, BsonValue value) {
    return switch (field.getJavaType()) {
      case INT ->
          isUnsigned(field)
              ? (int) unsigned(value, BigDecimal.valueOf(1L << 32))
              : exact(value).intValueExact();
      case LONG ->
          isUnsigned(field) ? unsigned(value, TWO_TO_THE_64) : exact(value).longValueExact();
      case FLOAT -> (float) value.asNumber().doubleValue();
      case DOUBLE -> value.asNumber().doubleValue();
      case BOOLEAN -> value.asBoolean().getValue();
      case STRING -> value.asString().getValue();
      case BYTE_STRING -> ByteString.copyFrom(value.asBinary().getData());
      case ENUM ->
          field.getEnumType().findValueByNumberCreatingIfUnknown(exact(value).intValueExact());
      case MESSAGE -> throw new IllegalArgumentException(field.getFullName() + " is no scalar");
    };
  }

  private static BigDecimal exact(BsonValue value) {
    return switch (value) {
      case BsonDecimal128 decimal -> decimal.getValue().bigDecimalValue();
      case BsonDouble fraction when Double.isFinite(fraction.getValue()) ->
          new BigDecimal(fraction.getValue());
      case BsonInt32 number -> BigDecimal.valueOf(number.getValue());
      default -> BigDecimal.valueOf(value.asInt64().getValue());
    };
  }

  private static long unsigned(BsonValue value, BigDecimal limit) {
    BigDecimal number = exact(value);
    if (number.signum() < 0 || number.compareTo(limit) >= 0) {
      throw new ArithmeticException("out of range");
    }
    return number.toBigIntegerExact().longValue();
  }

  private static boolean isUnsigned(FieldDescriptor field) {
    return switch (field.getType()) {
      case UINT32, FIXED32, UINT64, FIXED64 -> true;
      default -> false;
    };
  }
}
