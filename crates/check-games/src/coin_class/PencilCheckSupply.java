/** What the judge's copy of a coin game uses in place of its own settings and player 1's moves. */
class PencilCheckSupply {
    static int coins = 10;
    static int rounds = 5;

    static void pencilCheckSettings(int newCoins, int newRounds) {
        coins = newCoins;
        rounds = newRounds;
    }

    /** The judge types one digit. A Scanner would slow each game. */
    static int move() {
        System.out.println("getPlayer1Move():");
        byte[] line = new byte[64];
        try {
            return System.in.read(line) < 1 ? 0 : line[0] - '0';
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }
}
