import java.util.Random;
import java.util.Scanner;

/** A right stage 5, with a bot that moves at random when it is losing. */
public class Stable {
    private static final Scanner INPUT = new Scanner(System.in);

    public static void main(String[] arguments) {
        System.out.println("How many pencils would you like to use:");
        int pile = readPile();
        System.out.println("Who will be the first (John, Jack):");
        String player = INPUT.nextLine();
        while (!player.equals("John") && !player.equals("Jack")) {
            System.out.println("Choose between 'John' and 'Jack'");
            player = INPUT.nextLine();
        }
        while (pile > 0) {
            boolean isBot = player.equals("Jack");
            System.out.println("|".repeat(pile));
            System.out.println(isBot ? "Jack's turn:" : "John's turn!");
            pile -= isBot ? botMove(pile) : readMove(pile);
            player = isBot ? "John" : "Jack";
        }
        System.out.println(player + " won!");
    }

    private static int readPile() {
        while (true) {
            String answer = INPUT.nextLine();
            if (!answer.matches("[0-9]{1,9}")) {
                System.out.println("The number of pencils should be numeric");
            } else if (Integer.parseInt(answer) == 0) {
                System.out.println("The number of pencils should be positive");
            } else {
                return Integer.parseInt(answer);
            }
        }
    }

    private static int readMove(int pile) {
        while (true) {
            String answer = INPUT.nextLine();
            if (!answer.matches("[123]")) {
                System.out.println("Possible values: '1', '2' or '3'");
            } else if (Integer.parseInt(answer) > pile) {
                System.out.println("Too many pencils were taken");
            } else {
                return Integer.parseInt(answer);
            }
        }
    }

    private static int botMove(int pile) {
        int count = pile % 4 == 1 ? 1 + new Random().nextInt(Math.min(pile, 3)) : (pile - 1) % 4;
        System.out.println(count);
        return count;
    }
}
