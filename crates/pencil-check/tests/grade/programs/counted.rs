fn ask(question: &str) -> String {
    println!("{question}");
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer).unwrap();
    answer.trim().to_owned()
}

fn main() {
    let pile = ask("How many pencils would you like to use:");
    let first = ask("Who will be the first (John, Jack):");
    println!("{}", "|".repeat(pile.parse().unwrap()));
    println!("{first} is going first!");
}
