package dev.dengon.value;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.ValueType;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How one record class maps to a tuple's fields and, when nested in a field, to a map. */
public final class RecordType {
  private static final ClassValue<RecordType> TYPES =
      new ClassValue<>() {
        @Override
        protected RecordType computeValue(Class<?> type) {
          return new RecordType(type);
        }
      };

  private record Component(
      String name, Class<?> type, Type genericType, Method accessor, String place) {}

  private final String tag;
  private final List<Component> components = new ArrayList<>();
  private final Constructor<?> constructor;
  private final Map<Class<?>, Integer> positionsByAccessor = new ConcurrentHashMap<>();
  private volatile @Nullable Template template;

  private RecordType(Class<?> type) {
    tag = type.getSimpleName().intern();
    for (RecordComponent component : type.getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      components.add(
          new Component(
              component.getName(),
              component.getType(),
              component.getGenericType(),
              accessor,
              tag + "." + component.getName()));
    }
    try {
      constructor =
          type.getDeclaredConstructor(
              components.stream().map(Component::type).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new AssertionError("every record has a canonical constructor", e);
    }
    constructor.setAccessible(true);
  }

  public static RecordType of(Class<?> type) {
    return TYPES.get(type);
  }

  /** Returns the tag and then the components, not yet frozen. */
  public @Nullable Object[] toFields(Record record) {
    @Nullable Object[] fields = new Object[components.size() + 1];
    fields[0] = tag;
    for (int i = 0; i < components.size(); i++) {
      fields[i + 1] = valueOf(record, i);
    }
    return fields;
  }

  @Nullable Object[] toNamesAndValues(Record record) {
    @Nullable Object[] flat = new Object[2 * components.size()];
    for (int i = 0; i < components.size(); i++) {
      flat[2 * i] = components.get(i).name();
      flat[2 * i + 1] = valueOf(record, i);
    }
    return flat;
  }

  public Object fromFields(List<@Nullable Object> fields) {
    if (fields.size() != components.size() + 1 || !tag.equals(fields.getFirst())) {
      throw new IllegalArgumentException(
          Describe.sequence("(", fields, ")")
              + " is no "
              + tag
              + ", which looks like "
              + template());
    }
    return construct(fields.subList(1, fields.size()).toArray());
  }

  Object fromMap(Map<?, ?> map) {
    @Nullable Object[] values = new Object[components.size()];
    Arrays.setAll(values, i -> map.get(components.get(i).name()));
    return construct(values);
  }

  /** Returns the template for all records of this class. */
  public Template template() {
    Template known = template;
    if (known == null) {
      Object[] fields = new Object[components.size() + 1];
      Arrays.setAll(fields, i -> i == 0 ? tag : matchFor(components.get(i - 1).type()));
      known = Template.of(fields);
      template = known;
    }
    return known;
  }

  /** Other types may be null, which a type match would refuse. */
  private static Match matchFor(Class<?> type) {
    if (type == double.class || type == float.class) {
      return Match.type(ValueType.NUMBER);
    }
    return type.isPrimitive() && type != char.class ? Match.of(type) : Match.any();
  }

  /** Returns the position of the component that a serializable method reference reads. */
  public int positionOf(Serializable accessor) {
    return positionsByAccessor.computeIfAbsent(
        accessor.getClass(), _ -> positionNamed(methodName(accessor)));
  }

  /** Returns the match, unless it asks for a value that the component cannot hold. */
  public Match checked(int position, Match match) {
    if (match instanceof Match.Equal equal) {
      Component component = components.get(position);
      Thawer.thaw(equal.value(), component.genericType(), "the match for " + component.place());
    }
    return match;
  }

  private int positionNamed(String name) {
    for (int i = 0; i < components.size(); i++) {
      if (components.get(i).name().equals(name)) {
        return i;
      }
    }
    throw notAnAccessor(null);
  }

  private String methodName(Serializable accessor) {
    try {
      Method describe = accessor.getClass().getDeclaredMethod("writeReplace");
      describe.setAccessible(true);
      return ((SerializedLambda) describe.invoke(accessor)).getImplMethodName();
    } catch (ReflectiveOperationException e) {
      throw notAnAccessor(e);
    }
  }

  private IllegalArgumentException notAnAccessor(@Nullable Throwable cause) {
    return new IllegalArgumentException(
        "name a component by method reference, as in " + tag + "::component, not by a lambda",
        cause);
  }

  private @Nullable Object valueOf(Record record, int position) {
    try {
      return components.get(position).accessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw failure("cannot read " + components.get(position).place(), e);
    }
  }

  private Object construct(@Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      Component component = components.get(i);
      values[i] = Thawer.thaw(values[i], component.genericType(), component.place());
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw failure("cannot construct " + tag, e);
    }
  }

  private static IllegalArgumentException failure(String what, ReflectiveOperationException e) {
    Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
    return new IllegalArgumentException(what + ": " + cause, cause);
  }
}
