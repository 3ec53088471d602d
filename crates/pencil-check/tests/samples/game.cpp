// Stage 3. FAULT chooses a fault: reads-first, miscounts or crashes.

#include <cstdlib>
#include <iostream>
#include <string>

int main() {
    const char *chosen = std::getenv("FAULT");
    std::string fault = chosen ? chosen : "", player;
    int pile, taken;
    if (fault == "reads-first") std::cin >> pile;
    std::cout << "How many pencils would you like to use:\n";
    std::cin >> pile;
    if (fault == "miscounts") pile--;
    if (fault == "crashes") pile = std::stoi(fault);
    std::cout << "Who will be the first (John, Jack):\n";
    std::cin >> player;
    while (pile > 0) {
        std::cout << std::string(pile, '|') << '\n' << player << "'s turn:\n";
        if (!(std::cin >> taken)) return 1;
        pile -= taken;
        player = player == "John" ? "Jack" : "John";
    }
}
