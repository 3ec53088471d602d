// Stage 3, with readline, which echoes what it reads.
// FAULT chooses a fault: reads-first, miscounts or crashes.

const readline = require("readline");

const fault = process.env.FAULT;
const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
const ask = (prompt) => new Promise((resolve) => terminal.question(prompt, resolve));

async function play() {
  if (fault === "reads-first") await ask("");
  let pile = Number(await ask("How many pencils would you like to use:\n"));
  if (fault === "miscounts") pile--;
  if (fault === "crashes") "|".repeat(-pile);
  let player = await ask("Who will be the first (John, Jack):\n");
  while (pile > 0) {
    console.log("|".repeat(pile));
    pile -= Number(await ask(`${player}'s turn:\n`));
    player = player === "John" ? "Jack" : "John";
  }
  terminal.close();
}

play();
