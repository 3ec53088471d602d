import java.util.Scanner;

/** Stage 3. FAULT chooses a fault: reads-first, miscounts or crashes. */
public class Game {
    public static void main(String[] args) {
        String fault = System.getenv().getOrDefault("FAULT", "");
        Scanner in = new Scanner(System.in);
        if (fault.equals("reads-first")) in.nextLine();
        System.out.println("How many pencils would you like to use:");
        int pile = in.nextInt();
        if (fault.equals("miscounts")) pile--;
        if (fault.equals("crashes")) pile = Integer.parseInt(fault);
        System.out.println("Who will be the first (John, Jack):");
        String player = in.next();
        while (pile > 0) {
            System.out.println("|".repeat(pile));
            System.out.println(player + "'s turn:");
            pile -= in.nextInt();
            player = player.equals("John") ? "Jack" : "John";
        }
    }
}
