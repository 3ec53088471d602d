const lines = require("readline").createInterface({ input: process.stdin });
console.log("How many pencils would you like to use:");
lines.once("line", (pile) => {
  console.log("Who will be the first (John, Jack):");
  lines.once("line", (first) => {
    console.log(`${"|".repeat(pile)}\n${first} is going first!`);
    process.exit();
  });
});
