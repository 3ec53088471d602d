package pencilcheck;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Calls the methods of a program's classes, which are the arguments, for the checker. `words.rs`
 * describes what the two say. It has no lambda, since the first one would slow each start.
 */
public final class Harness {

    private static final List<Class<?>> CLASSES = new ArrayList<>();
    private static final Map<String, Object> VARIABLES = new HashMap<>();
    /** The one object of each class whose methods are called as functions. */
    private static final Map<Class<?>, Object> OBJECTS = new HashMap<>();
    private static OutputStream messages;

    /** Ends a request early, with a message. */
    private static final class Answer extends Exception {

        private static final long serialVersionUID = 1;

        Answer(Object... kindAndValues) {
            super(Words.message(kindAndValues));
        }
    }

    private Harness() {}

    public static void main(String[] names) throws Exception {
        messages = new FileOutputStream(System.getenv("PENCIL_CHECK_MESSAGES"), true);
        System.setIn(
            new FilterInputStream(System.in) {
                @Override
                public int read() throws IOException {
                    announceRead();
                    return in.read();
                }

                @Override
                public int read(byte[] bytes, int start, int count) throws IOException {
                    announceRead();
                    return in.read(bytes, start, count);
                }
            }
        );
        for (String name : names) CLASSES.add(Class.forName(name, false, Harness.class.getClassLoader()));
        PrintStream screen = System.out;
        try (
            BufferedReader requests = new BufferedReader(
                new InputStreamReader(new FileInputStream(System.getenv("PENCIL_CHECK_REQUESTS")), "UTF-8")
            )
        ) {
            send(Words.message("loaded", signatures(functions(CLASSES, true))));
            for (String request; (request = requests.readLine()) != null; ) {
                String answer = serve(Arrays.asList(request.split(" ", -1)).iterator());
                screen.flush();
                send(answer);
            }
        }
    }

    private static void send(String message) throws IOException {
        messages.write(message.getBytes("UTF-8"));
    }

    static void announceRead() throws IOException {
        Set<String> names = new LinkedHashSet<>();
        for (StackTraceElement call : new Throwable().getStackTrace()) names.add(call.getMethodName());
        send(Words.message("reading", names));
    }

    private static String serve(Iterator<String> words) throws Exception {
        String variable = words.next(),
            look = words.next(),
            exception = words.next();
        try {
            VARIABLES.put(variable, workOut(words));
            return Words.message("returned", look.equals("look") ? VARIABLES.get(variable) : null);
        } catch (Answer answer) {
            return answer.getMessage();
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            return describe(error.getCause(), exception);
        }
    }

    private static Object workOut(Iterator<String> words) throws Exception {
        String kind = words.next(),
            word = words.next();
        switch (kind) {
            case "call":
                return call(null, word, functions(CLASSES, true), (List<?>) workOut(words));
            case "method":
                Object target = workOut(words);
                List<Class<?>> types = new ArrayList<>();
                for (
                    Class<?> type = target == null ? null : target.getClass();
                    type != null;
                    type = type.getSuperclass()
                ) {
                    types.add(type);
                    types.addAll(Arrays.asList(type.getInterfaces()));
                }
                return call(target, word, functions(types, false), (List<?>) workOut(words));
            case "variable":
                if (VARIABLES.containsKey(word)) return VARIABLES.get(word);
                for (Field field : fields(CLASSES)) {
                    if (
                        Modifier.isStatic(field.getModifiers()) && fold(field.getName()).equals(fold(word))
                    ) return field.get(null);
                }
                throw new Answer("no-variable", word);
            case "list":
            case "tuple":
            case "set":
            case "map":
                List<Object> items = new ArrayList<>();
                for (int left = Integer.parseInt(word); left > 0; left--) items.add(workOut(words));
                return Words.collection(kind, items);
            default:
                return Words.plain(kind, word);
        }
    }

    private static Object call(Object target, String name, List<Executable> known, List<?> given) throws Exception {
        List<Executable> named = new ArrayList<>();
        Arguments best = null;
        for (Executable function : known) {
            if (!fold(nameOf(function)).equals(fold(name))) continue;
            named.add(function);
            Arguments arguments = new Arguments(function, given);
            if (!nameOf(function).equals(name)) arguments.cost += 1000000;
            if (arguments.fits && (best == null || arguments.cost < best.cost)) best = arguments;
        }
        if (best == null) {
            throw named.isEmpty()
                ? new Answer("missing", signatures(known))
                : new Answer("wrong-arguments", signatures(named));
        }
        // A variable that had to become an array stays one, so that it shows what the call does to it.
        for (Map.Entry<String, Object> variable : VARIABLES.entrySet()) {
            for (int at = 0; at < best.changes.size(); at += 2) {
                if (variable.getValue() == best.changes.get(at) && Words.items(variable.getValue(), 1) != null) {
                    variable.setValue(best.changes.get(at + 1));
                }
            }
        }
        best.function.setAccessible(true);
        supplyKeyboards(null);
        if (best.function instanceof Constructor) return ((Constructor<?>) best.function).newInstance(best.values);
        if (target == null && !Modifier.isStatic(best.function.getModifiers())) target = objectOf(
            best.function.getDeclaringClass()
        );
        if (target != null) supplyKeyboards(target);
        return ((Method) best.function).invoke(target, best.values);
    }

    private static Object objectOf(Class<?> type) throws Exception {
        if (!OBJECTS.containsKey(type)) {
            try {
                OBJECTS.put(
                    type,
                    call(null, type.getSimpleName(), functions(Arrays.<Class<?>>asList(type), true), new ArrayList<>())
                );
            } catch (Answer none) {
                throw new Answer("needs-object", type.getSimpleName());
            }
        }
        return OBJECTS.get(type);
    }

    /** Sets each `Scanner` that is still null: those of an object, or else the static ones. */
    private static void supplyKeyboards(Object target) throws IllegalAccessException {
        for (Field field : fields(CLASSES)) {
            boolean isMeant = Modifier.isStatic(field.getModifiers())
                ? target == null
                : field.getDeclaringClass().isInstance(target);
            if (
                isMeant &&
                Arguments.isKeyboard(field.getType()) &&
                !Modifier.isFinal(field.getModifiers()) &&
                field.get(target) == null
            ) {
                field.set(target, Arguments.keyboard(field.getType()));
            }
        }
    }

    private static List<Field> fields(List<Class<?>> types) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> type : types) fields.addAll(Arrays.asList(type.getDeclaredFields()));
        for (Field field : fields) field.setAccessible(true);
        return fields;
    }

    /** Those that the program wrote, in an order that is the same in every run. */
    private static List<Executable> functions(List<Class<?>> types, boolean withConstructors) {
        List<Executable> all = new ArrayList<>();
        for (Class<?> type : types) {
            if (type.getClassLoader() == null) continue;
            List<Executable> own = new ArrayList<>(Arrays.asList(type.getDeclaredMethods()));
            if (withConstructors && !type.isEnum() && !Modifier.isAbstract(type.getModifiers())) {
                own.addAll(Arrays.asList(type.getDeclaredConstructors()));
            }
            Map<String, Executable> sorted = new TreeMap<>();
            for (Executable function : own) {
                if (!function.isSynthetic()) sorted.put(
                    function.getName() + Arrays.toString(function.getParameterTypes()),
                    function
                );
            }
            all.addAll(sorted.values());
        }
        return all;
    }

    private static List<Object> signatures(List<Executable> functions) {
        List<Object> all = new ArrayList<>();
        for (Executable function : functions) {
            List<String> types = new ArrayList<>();
            for (Class<?> type : function.getParameterTypes()) {
                if (!Arguments.isKeyboard(type)) types.add(type.getSimpleName());
            }
            if (function.isVarArgs()) types.add(types.remove(types.size() - 1).replace("[]", "..."));
            String returns =
                function instanceof Method ? ((Method) function).getReturnType().getSimpleName() : nameOf(function);
            all.add(Arrays.asList(nameOf(function), types, types.size(), returns));
        }
        return all;
    }

    private static String describe(Throwable error, String asked) {
        List<String> classes = new ArrayList<>();
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) classes.add(
            type.getSimpleName()
        );
        String place = "";
        boolean isKnown = false;
        for (StackTraceElement call : error.getStackTrace()) {
            for (Class<?> type : CLASSES) {
                if (place.isEmpty() && type.getName().equals(call.getClassName())) place =
                    "line " + call.getLineNumber() + " of " + call.getFileName();
            }
        }
        for (Class<?> type : CLASSES) isKnown |= type.getSimpleName().equals(asked);
        for (String start : new String[] { "/java/lang/", "/java/util/", "/java/io/" }) {
            isKnown |= !asked.equals("-") && Object.class.getResource(start + asked + ".class") != null;
        }
        String text = error.toString();
        return Words.message("raised", classes, text.substring(0, Math.min(1000, text.length())), place, isKnown);
    }

    private static String nameOf(Executable function) {
        return function instanceof Method ? function.getName() : function.getDeclaringClass().getSimpleName();
    }

    private static String fold(String name) {
        return name.replace("_", "").toLowerCase();
    }
}
