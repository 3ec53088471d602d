package pencilcheck;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Tells the checker when the program waits for a line. `words.rs` gives the rule. The arguments are the
 * program's class, and then its own.
 */
public final class Keyboard extends InputStream {

    private static final byte[] WAITS = { 'w', 'a', 'i', 't', 's', '\n' };
    private static final int END = 4;

    private final InputStream keys = new FileInputStream(FileDescriptor.in);
    private final OutputStream messages = new FileOutputStream(System.getenv("PENCIL_CHECK_MESSAGES"), true);
    private boolean isAnnounced;

    private Keyboard() throws IOException {}

    @Override
    public int read(byte[] bytes, int start, int most) throws IOException {
        if (!isAnnounced) messages.write(WAITS);
        int count = keys.read(bytes, start, most);
        int last = count > 0 ? bytes[start + count - 1] : END;
        isAnnounced = last != '\n' && last != END;
        return last == END ? -1 : count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int available() throws IOException {
        return keys.available();
    }

    public static void main(String[] words) throws Throwable {
        System.setIn(new BufferedInputStream(new Keyboard()));
        try {
            run(Class.forName(words[0]), Arrays.copyOfRange(words, 1, words.length));
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            Throwable own = error instanceof Error ? error : error.getCause();
            for (Throwable cause = own; cause != null; cause = cause.getCause()) leaveOutOurCalls(cause);
            throw own;
        }
    }

    /** Starts it as Java 25 would: a `main` need not be static, or take the arguments. */
    private static void run(Class<?> program, String[] arguments) throws ReflectiveOperationException {
        Method main = find(program, String[].class);
        if (main == null) main = find(program);
        if (main == null) throw new NoSuchMethodError("main");
        Object object = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> make = program.getDeclaredConstructor();
            make.setAccessible(true);
            object = make.newInstance();
        }
        main.setAccessible(true);
        main.invoke(object, Arrays.copyOf(new Object[] { arguments }, main.getParameterCount()));
    }

    private static Method find(Class<?> type, Class<?>... parameters) {
        try {
            return type == null ? null : type.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException missing) {
            return find(type.getSuperclass(), parameters);
        }
    }

    private static void leaveOutOurCalls(Throwable error) {
        StackTraceElement[] calls = error.getStackTrace();
        int count = calls.length;
        while (count > 0 && calls[count - 1].getClassName().matches("(pencilcheck|java|jdk|sun)\\..*")) count--;
        error.setStackTrace(Arrays.copyOf(calls, count));
    }
}
