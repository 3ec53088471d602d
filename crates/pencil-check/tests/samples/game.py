"""Stage 3. FAULT chooses a fault: reads-first, miscounts or crashes."""

import os

fault = os.environ.get("FAULT")
if fault == "reads-first":
    input()
print("How many pencils would you like to use:")
pile = int(input())
if fault == "miscounts":
    pile -= 1
if fault == "crashes":
    pile //= 0
player = input("Who will be the first (John, Jack):\n")
while pile > 0:
    print("|" * pile)
    print(f"{player}'s turn:")
    pile -= int(input())
    player = "Jack" if player == "John" else "John"
