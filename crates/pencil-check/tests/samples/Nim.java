import java.util.Scanner;

/** The Nim lab. */
public class Nim {
    static Scanner in;

    static int getNumber(String name, int pile) {
        while (true) {
            System.out.print(name + ", take 1 or 2: ");
            int take = in.nextInt();
            if (take >= 1 && take <= Math.min(2, pile)) {
                return take;
            }
            System.out.println("That is not allowed.");
        }
    }

    static int nextTurn(String name, int pile) {
        System.out.println("It is " + name + "'s turn. Coins left: " + pile);
        int left = pile - getNumber(name, pile);
        if (left == 0) {
            System.out.println(name + " won!");
        }
        return left;
    }

    static String ask(String question) {
        System.out.print(question);
        return in.next();
    }

    static void playNim() {
        System.out.println("Take 1 or 2 coins in turn. Whoever takes the last coin wins.");
        String[] names = {ask("First name: "), ask("Second name: ")};
        int pile = Integer.parseInt(ask("How many coins? "));
        for (int turn = 0; pile > 0; turn++) {
            pile = nextTurn(names[turn % 2], pile);
        }
    }

    public static void main(String[] arguments) {
        in = new Scanner(System.in);
        do {
            playNim();
        } while (ask("Play again? (yes/no) ").equals("yes"));
        System.out.println("Goodbye!");
    }
}
