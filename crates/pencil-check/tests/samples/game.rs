//! Stage 3. FAULT chooses a fault: reads-first, miscounts or crashes.

fn read() -> String {
    std::io::stdin().lines().next().unwrap().unwrap()
}

fn main() {
    let fault = std::env::var("FAULT").unwrap_or_default();
    if fault == "reads-first" {
        read();
    }
    println!("How many pencils would you like to use:");
    let mut pile: usize = read().parse().unwrap();
    if fault == "miscounts" {
        pile -= 1;
    }
    assert!(fault != "crashes");
    println!("Who will be the first (John, Jack):");
    let mut player = read();
    while pile > 0 {
        println!("{}\n{player}'s turn:", "|".repeat(pile));
        pile = pile.saturating_sub(read().parse().unwrap());
        player = if player == "John" { "Jack" } else { "John" }.into();
    }
}
