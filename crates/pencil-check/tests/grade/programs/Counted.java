package pencils;

import java.util.Scanner;

public class Counted {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("How many pencils would you like to use:");
        int pile = Integer.parseInt(in.nextLine());
        System.out.println("Who will be the first (John, Jack):");
        String first = in.nextLine();
        System.out.println("|".repeat(pile));
        System.out.println(first + " is going first!");
    }
}
