#!/bin/sh
# Stage 3. FAULT chooses a fault: reads-first, miscounts or crashes.

[ "$FAULT" = reads-first ] && read -r pile
echo 'How many pencils would you like to use:'
read -r pile
[ "$FAULT" = miscounts ] && pile=$((pile - 1))
[ "$FAULT" = crashes ] && kill -s SEGV $$
echo 'Who will be the first (John, Jack):'
read -r player
while [ "$pile" -gt 0 ]; do
    printf "%${pile}s\n" '' | tr ' ' '|'
    echo "$player's turn:"
    read -r taken
    pile=$((pile - taken))
    if [ "$player" = John ]; then player=Jack; else player=John; fi
done
