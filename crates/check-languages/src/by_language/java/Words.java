package pencilcheck;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Values as the words that `words.rs` describes. */
final class Words {

    private static final int MAX_SIZE = 1000000;
    private static final int MAX_DEPTH = 100;

    private final StringBuilder line = new StringBuilder();
    private final List<Object> around = new ArrayList<>();
    private int size;
    /** Why a value cannot be sent: it is "circular" or "huge". */
    private String trouble;

    static String message(Object... kindAndValues) {
        Words words = new Words();
        for (int at = 1; at < kindAndValues.length; at++) {
            words.write(kindAndValues[at]);
        }
        return kindAndValues[0] + (words.trouble == null ? words.line.toString() : " " + words.trouble + " -") + "\n";
    }

    /** A value that has no parts, or else null. */
    static Object plain(String kind, String word) {
        switch (kind) {
            case "text":
                return word.replace("%0D", "\r").replace("%0A", "\n").replace("%20", " ").replace("%25", "%");
            case "whole":
                BigInteger number = new BigInteger(word);
                if (number.bitLength() < 32) return number.intValue();
                return number.bitLength() < 64 ? (Object) number.longValue() : number;
            case "decimal":
                return Double.valueOf(word);
            case "bool":
                return Boolean.valueOf(word);
            default:
                return null;
        }
    }

    static Object collection(String kind, List<Object> items) {
        if (!kind.equals("map")) return kind.equals("set") ? new LinkedHashSet<>(items) : items;
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int at = 0; at < items.size(); at += 2) {
            map.put(items.get(at), items.get(at + 1));
        }
        return map;
    }

    /** The parts of an array, a collection or a map, in which keys and values take turns. Else null. */
    static List<Object> items(Object value, int most) {
        List<Object> items = new ArrayList<>();
        if (value instanceof Collection) {
            for (Object item : (Collection<?>) value) {
                if (items.size() == most) break;
                items.add(item);
            }
        } else if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                items.add(entry.getKey());
                items.add(entry.getValue());
            }
        } else if (value != null && value.getClass().isArray()) {
            for (int at = 0; at < Math.min(most, Array.getLength(value)); at++) {
                items.add(Array.get(value, at));
            }
        } else {
            return null;
        }
        return items;
    }

    private void write(Object value) {
        for (Object outer : around) {
            if (outer == value) trouble = "circular";
        }
        if (trouble != null) return;
        List<Object> items = items(value, MAX_SIZE);
        if (value instanceof Optional) {
            write(((Optional<?>) value).orElse(null));
        } else if (items != null) {
            add(value instanceof Map ? "map" : value instanceof Set ? "set" : "list", "" + items.size());
            around.add(value);
            for (Object item : items) write(item);
            around.remove(around.size() - 1);
        } else if (value == null || value instanceof Boolean) {
            add(value == null ? "null" : "bool", "" + value);
        } else if (value instanceof Number && value.getClass().getName().startsWith("java.")) {
            boolean isWhole = !(
                value instanceof Double ||
                value instanceof Float ||
                value instanceof java.math.BigDecimal
            );
            add(isWhole ? "whole" : "decimal", "" + value);
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            add("text", "" + value);
        } else {
            add("object", value.getClass().getSimpleName());
        }
    }

    private void add(String kind, String word) {
        size += 1 + word.length();
        if (size > MAX_SIZE || around.size() > MAX_DEPTH) {
            trouble = "huge";
        } else {
            line.append(' ').append(kind).append(' ');
            line.append(word.replace("%", "%25").replace(" ", "%20").replace("\n", "%0A").replace("\r", "%0D"));
        }
    }
}
