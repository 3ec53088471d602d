import java.io.File;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Random;
import java.util.Scanner;

/** Does what probe.txt shows. With other arguments it breaks a limit, or leaves a child. */
public class Probe {
    private static final Scanner INPUT = new Scanner(System.in);

    public static void main(String[] words) throws Exception {
        misbehave(words[0], words[words.length - 1]);
        System.out.println(words[0] + " " + Files.readAllLines(Paths.get("data/in.txt")).get(0));
        Thread.sleep(700);
        System.out.print("Café? ");
        System.out.println(INPUT.nextLine() + " throws " + (1 + new Random().nextInt(6)));
        try (PrintWriter out = new PrintWriter("out.txt")) {
            while (INPUT.hasNextLine()) out.println(INPUT.nextLine());
        }
        System.err.println("Saved.");
        System.exit(3);
    }

    private static void misbehave(String mode, String file) throws Exception {
        while (mode.equals("child")) {
            Files.write(Paths.get(file), String.valueOf(System.nanoTime()).getBytes());
            Thread.sleep(50);
        }
        if (mode.startsWith("parent")) {
            String java = System.getProperty("java.home") + "/bin/java";
            new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "Probe", "child", file).start();
            while (!new File(file).exists()) Thread.sleep(50);
            if (mode.equals("parent-ends")) System.exit(0);
        }
        while (mode.equals("loop") || mode.equals("parent-loops")) {}
        while (mode.equals("flood")) System.out.println("again and again");
        if (mode.equals("hog")) ByteBuffer.allocate(700 << 20);
        if (mode.equals("sleep")) Thread.sleep(1000000);
    }
}
