package pencilcheck;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Scanner;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;

/** A call's values, fitted to the parameters of one method or constructor. */
final class Arguments {

    private static Scanner scanner;
    private static BufferedReader reader;

    final Executable function;
    final Object[] values;
    /** Each value that was given, and after it what it became. */
    final List<Object> changes = new ArrayList<>();
    /** How far the values were changed. Of several overloads, the one with the least is called. */
    int cost;
    boolean fits = true;

    Arguments(Executable function, List<?> given) {
        this.function = function;
        Type[] types = function.getGenericParameterTypes();
        values = new Object[types.length];
        int next = 0;
        for (int at = 0; at < types.length; at++) {
            boolean isOneArray = next == given.size() - 1 && Words.items(given.get(next), 1) != null;
            if (isKeyboard(raw(types[at]))) {
                values[at] = keyboard(raw(types[at]));
                cost++;
            } else if (function.isVarArgs() && at == types.length - 1 && !isOneArray) {
                values[at] = fit(given.subList(next, (next = given.size())), types[at]);
                cost += 10;
            } else if (next < given.size()) {
                changes.add(given.get(next));
                changes.add((values[at] = fit(given.get(next++), types[at])));
            } else {
                fits = false;
            }
        }
        fits &= next == given.size() && types.length == function.getParameterCount();
    }

    static boolean isKeyboard(Class<?> type) {
        return type.getName().equals("java.util.Scanner") || type == BufferedReader.class;
    }

    /** What `main` would have made. */
    static Object keyboard(Class<?> type) {
        if (type == BufferedReader.class) {
            return reader == null ? (reader = new BufferedReader(new InputStreamReader(System.in))) : reader;
        }
        return scanner == null ? (scanner = new Scanner(System.in)) : scanner;
    }

    private Object fit(Object value, Type type) {
        Class<?> wanted = raw(type);
        List<Object> items = Words.items(value, Integer.MAX_VALUE);
        boolean isOwn = value != null && value.getClass().getClassLoader() != null && wanted.isInstance(value);
        Object fitted = isOwn ? value : items == null ? fitPlain(value, wanted) : fitItems(value, items, type);
        fits &= value == null ? !wanted.isPrimitive() : fitted != null;
        return fitted;
    }

    /** Returns null if it does not fit. */
    private Object fitPlain(Object value, Class<?> wanted) {
        if (wanted.isInstance(value)) {
            cost += wanted == value.getClass() ? 1 : 9;
            return value;
        }
        String text = value instanceof Number || value instanceof Boolean ? value.toString() : "";
        String name = wanted.getSimpleName().toLowerCase();
        try {
            if (value instanceof String || value instanceof Character) {
                cost += 2;
                text = value.toString();
                if (name.startsWith("char") && text.length() == 1) return text.charAt(0);
                for (Object constant : wanted.isEnum() ? wanted.getEnumConstants() : new Object[0]) {
                    if (((Enum<?>) constant).name().equalsIgnoreCase(text)) return constant;
                }
                return wanted == String.class ? text : null;
            }
            if (name.equals("boolean")) return value instanceof Boolean ? value : null;
            cost += Arrays.asList(
                "int",
                "integer",
                "long",
                "double",
                "float",
                "biginteger",
                "bigdecimal",
                "short",
                "byte"
            ).indexOf(name);
            switch (name) {
                case "int":
                case "integer":
                    return Integer.valueOf(text);
                case "long":
                    return Long.valueOf(text);
                case "double":
                    return Double.valueOf(text);
                case "float":
                    return Float.valueOf(text);
                case "biginteger":
                    return new BigInteger(text);
                case "bigdecimal":
                    return new BigDecimal(text);
                case "short":
                    return Short.valueOf(text);
                case "byte":
                    return Byte.valueOf(text);
                default:
                    return null;
            }
        } catch (NumberFormatException error) {
            return null;
        }
    }

    /** Returns the value itself if it needs no change, and null if it does not fit. */
    private Object fitItems(Object value, List<Object> items, Type type) {
        Class<?> wanted = raw(type);
        boolean isMap = value instanceof Map;
        boolean isSame = wanted.isInstance(value);
        for (int at = 0; at < items.size(); at++) {
            Object old = items.set(at, fit(items.get(at), part(type, isMap ? at % 2 : 0)));
            isSame &= old == null || old.equals(items.get(at));
        }
        if (isSame || !fits) return value;
        if (wanted.isArray() && !isMap) {
            Object array = Array.newInstance(wanted.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) Array.set(array, at, items.get(at));
            return array;
        }
        boolean isSet = Set.class.isAssignableFrom(wanted);
        Object made = Words.collection(isMap ? "map" : isSet ? "set" : "list", items);
        if (wanted.isInstance(made)) return made;
        Object[] others = isMap
            ? new Object[] { new TreeMap<>() }
            : new Object[] {
                  new LinkedList<>(),
                  new Stack<>(),
                  new ArrayDeque<>(),
                  new PriorityQueue<>(),
                  new TreeSet<>(),
              };
        for (Object other : others) {
            if (wanted.isInstance(other)) return fill(other, made);
        }
        return null;
    }

    @SuppressWarnings("unchecked")
    private static Object fill(Object empty, Object full) {
        if (empty instanceof Map) ((Map<Object, Object>) empty).putAll((Map<?, ?>) full);
        else ((Collection<Object>) empty).addAll((Collection<?>) full);
        return empty;
    }

    /** The type of an array's items, or one of those in angle brackets. */
    private static Type part(Type type, int at) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (raw(type).isArray()) return raw(type).getComponentType();
        Type[] parts =
            type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : new Type[0];
        return at < parts.length ? parts[at] : Object.class;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(raw(part(type, 0)), 0).getClass();
        if (type instanceof TypeVariable) return raw(((TypeVariable<?>) type).getBounds()[0]);
        return type instanceof Class ? (Class<?>) type : Object.class;
    }
}
