package dev.shardway.internal.entity;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.shardway.game.Component;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a message type can grow to when stored, so that most values pass the limits unconverted.
 *
 * @param mayBeTooDeep whether some value of the type nests past the limit
 * @param growth the most bytes of BSON that one byte of protobuf can become
 */
record Shape(boolean mayBeTooDeep, int growth) {
  /** A BSON element's type, array index, length or number, and terminators. */
  private static final int ELEMENT_BYTES = 32;

  /** By message type. Those outlive a reload, as their jar is fixed. */
  private static final Map<Descriptor, Shape> KNOWN = new ConcurrentHashMap<>();

  /** Throws {@link ComponentException} if the component's type cannot be stored. */
  static Shape of(Component<?> component) {
    Descriptor type = component.defaultValue().getDescriptorForType();
    Shape known = KNOWN.get(type);
    return known != null ? known : KNOWN.computeIfAbsent(type, _ -> of(component.name(), type));
  }

  private static Shape of(String component, Descriptor root) {
    Set<Descriptor> level = Set.of(root);
    Set<Descriptor> seen = new HashSet<>();
    boolean mayBeTooDeep = false;
    int longestName = 0;
    for (int depth = 1; !level.isEmpty(); depth++) {
      // A list of messages takes two levels of BSON.
      mayBeTooDeep = 2 * depth > StoredForm.MAX_DEPTH;
      Set<Descriptor> next = new HashSet<>();
      for (Descriptor type : level) {
        if (!seen.add(type) && mayBeTooDeep) {
          continue;
        }
        checkStorable(component, type);
        for (FieldDescriptor field : type.getFields()) {
          longestName = Math.max(longestName, field.getName().length());
          if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
            next.add(field.getMessageType());
          }
        }
      }
      level = next;
    }
    return new Shape(mayBeTooDeep, longestName + ELEMENT_BYTES);
  }

  private static void checkStorable(String component, Descriptor type) {
    if (type.isExtendable()) {
      throw new ComponentException(
          component, "cannot hold " + type.getFullName() + ", which takes extensions");
    }
    for (String reserved : List.of(StoredForm.VERSION, Leftovers.UNKNOWN)) {
      if (type.findFieldByName(reserved) != null) {
        throw new ComponentException(component, "cannot hold a field named " + reserved);
      }
    }
  }
}
