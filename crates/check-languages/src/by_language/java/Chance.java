package pencilcheck;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Random;

/**
 * Stands in for Random, in the checker's copy of a program. It gives each draw the outcome that the checker has
 * chosen, and tells it of the draw. In a run with no chosen outcomes it is a Random like any other.
 */
public class Chance extends Random {
    private static final long serialVersionUID = 1;
    private static final String CHOSEN = System.getenv("PENCIL_CHECK_DRAWS");
    private static final String[] DRAWS = CHOSEN == null ? null : CHOSEN.split(" ");
    private static OutputStream messages;
    private static int count;

    public Chance() {}

    public Chance(long seed) {
        super(seed);
    }

    /** A draw of a fraction has 0 outcomes. */
    private static synchronized double draw(long outcomes) {
        int at = (int) ((2L * count++) % DRAWS.length);
        if (count <= DRAWS.length) send("drew whole " + count + " whole " + outcomes);
        return (Long.parseLong(DRAWS[at]) - 0.5) / Long.parseLong(DRAWS[at + 1]);
    }

    private static void send(String message) {
        try {
            if (messages == null) messages = new FileOutputStream(System.getenv("PENCIL_CHECK_MESSAGES"), true);
            messages.write((message + "\n").getBytes("UTF-8"));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public static double fraction() {
        return DRAWS == null ? Math.random() : draw(0);
    }

    /** Returns its argument. */
    public static <T> T unsteered(T list) {
        if (DRAWS != null) send("unsteered text shuffle");
        return list;
    }

    @Override
    public int nextInt(int outcomes) {
        return DRAWS == null || outcomes < 1 ? super.nextInt(outcomes) : (int) (draw(outcomes) * outcomes);
    }

    public int nextInt(int least, int above) {
        return least + nextInt(above - least);
    }

    @Override
    public boolean nextBoolean() {
        return DRAWS == null ? super.nextBoolean() : nextInt(2) == 0;
    }

    @Override
    public double nextDouble() {
        return DRAWS == null ? super.nextDouble() : draw(0);
    }

    @Override
    public float nextFloat() {
        return DRAWS == null ? super.nextFloat() : (float) draw(0);
    }

    /** Every other method draws through this. */
    @Override
    protected int next(int bits) {
        if (DRAWS != null) send("unsteered text Random");
        return super.next(bits);
    }
}
