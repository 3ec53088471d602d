import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Plays one game of a student's class. It goes by reflection, since any part may be private. */
class PencilCheckCoins {
    static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in));
    static int coins = 10;
    static int rounds = 5;

    public static void main(String[] arguments) throws Throwable {
        try {
            String first = read("Coins:");
            boolean asksPlayer2 = first.equals("getPlayer2Move");
            if (!asksPlayer2) {
                coins = Integer.parseInt(first);
                rounds = ask("Rounds:");
            }
            // The judge puts the student's class here, and the settings that each call takes.
            Class<?> type = Object.class;
            Object[] make = {/* make */};
            Object[] play = {/* play */};
            Object game = find(type.getDeclaredConstructors(), type.getName(), make.length).newInstance(make);
            while (asksPlayer2) {
                System.out.println(find(type.getDeclaredMethods(), first, 1).invoke(game, ask("Round:")));
            }
            Object result = find(type.getDeclaredMethods(), "playGame", play.length).invoke(game, play);
            if (result instanceof String) {
                System.out.println(result);
            }
        } catch (InvocationTargetException error) {
            throw error.getCause();
        } catch (ReflectiveOperationException | IllegalArgumentException error) {
            // That is the judge's failure. A program that does not read its moves gets no score.
            System.out.println("The judge could not call the class: " + error);
        }
    }

    /** The constructor or method of this name that takes so many numbers, and the most ints. */
    static <T extends Executable> T find(T[] all, String name, int count) throws NoSuchMethodException {
        List<Class<?>> numbers = Arrays.asList(int.class, Integer.class, long.class);
        for (int ints = count; ints >= 0; ints--) {
            for (T one : all) {
                List<Class<?>> types = Arrays.asList(one.getParameterTypes());
                boolean fits = types.size() == count && numbers.containsAll(types);
                if (fits && one.getName().equals(name) && Collections.frequency(types, int.class) == ints) {
                    one.setAccessible(true);
                    return one;
                }
            }
        }
        throw new NoSuchMethodException(name);
    }

    static int ask(String question) {
        return Integer.parseInt(read(question));
    }

    static String read(String question) {
        System.out.println(question);
        try {
            return IN.readLine().trim();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
