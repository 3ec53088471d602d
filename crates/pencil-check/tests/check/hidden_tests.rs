//! The hidden tests that `prepare` makes: they catch faults, and no right program fails one.

use crate::prepare::{GRADES, assert_judged, lab, prepared, texts};
use crate::support::Desk;

#[test]
#[ignore = "needs Python"]
fn a_word_is_tried_with_one_other_letter() {
    let desk = prepared(
        "`mirrored('rotator')` → True, `mirrored('tacos')` → False",
        "def mirrored(word): return word == word[::-1]",
    );
    assert_judged(&desk, "def mirrored(word): return word[0] == word[-1]", 1);
}

#[test]
#[ignore = "needs Python"]
fn hidden_tests_stand_at_the_solutions_numbers_and_are_the_same_each_time() {
    let handout = "Below 50, print `You fail.`\n```\nScore: 70\nYou pass.\n```";
    let desk = prepared(handout, GRADES);
    assert_judged(&desk, GRADES, 0);
    for faulty in [
        &GRADES.replace(">= 50", "> 50"),
        &GRADES.replace(">= 50", ">= 49"),
        "input('Score: ')\nprint('You pass.')",
    ] {
        assert_judged(&desk, faulty, 1);
        desk.check("judge lab/post/assignment.toml student.py")
            .passes();
    }
    assert_eq!(
        texts(&desk, "hidden"),
        texts(&prepared(handout, GRADES), "hidden")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_limit_on_what_the_solution_works_out_is_found() {
    let solution = "a = int(input('Boys: '))\nb = int(input('Girls: '))\nprint('Full' if a + b > 57 else 'Room')";
    let desk = prepared("Or `Full`.\n```\nBoys: 40\nGirls: 12\nRoom\n```", solution);
    assert_judged(&desk, &solution.replace("> 57", ">= 57"), 1);
    assert_judged(&desk, &solution.replace("> 57", "> 58"), 1);
}

#[test]
#[ignore = "needs Python"]
fn no_hidden_test_asks_for_what_the_handout_leaves_open() {
    let fits =
        "a, b, c = map(float, input().split())\nprint('It fits' if a + b <= c else 'Too much')";
    let spans = "print(sum(b - a for a, b in [map(int, input().split()) for _ in 'ab']))";
    let commands = "word, n = input().split()\nn = int(n)\nprint(n if word == 'ADD' else int(abs(n) ** 0.5) if word == 'ROOT' else 0)";
    let frame = "n, t = map(int, input().split())\nfor i in range(n): print('#' * t + ' ' * (n - 2 * t) + '#' * t if t <= i < n - t else '#' * n)";
    let price = "n = int(input('Items: '))\nprint(f'Pay {n * 0.125:.2f}')";
    for (handout, solution, also_right) in [
        // Words that only the solution has.
        (
            "Below 50 is a fail.\n```\nScore: 70\nYou pass.\n```",
            GRADES,
            GRADES.replace("You fail", "Sorry"),
        ),
        // Numbers beyond the examples.
        (
            "Else `You fail.`\n```\nScore: 70\nYou pass.\n```",
            GRADES,
            GRADES.replace("\nprint", "\nassert 0 < score <= 100\nprint"),
        ),
        // A tie, and a last zero.
        (
            "```\nItems: 18\nPay 2.25\n```",
            price,
            price.replace("0.125:.2f", "0.125 + 1e-7:.2f"),
        ),
        (
            "```\nItems: 18\nPay 2.25\n```",
            price,
            price.replace("{n * 0.125:.2f}", "{round(n * 0.125, 2)}"),
        ),
        // A sum of decimals that is just at a limit.
        (
            "`Too much` or:\n```\n0.2 0.1 0.4\nIt fits\n```",
            fits,
            fits.replace("<= c", "<= c + 1e-9"),
        ),
        // A range that the handout states, and two numbers that keep their order.
        (
            "A year (2015-2030).\n```\n2020\n20\n```",
            "print(int(input()) % 100)",
            "n = int(input())\nassert n >= 2015\nprint(n % 100)".into(),
        ),
        (
            "```\n3\n9\n6\n```",
            "print(-int(input()) + int(input()))",
            "print(abs(int(input()) - int(input())))".into(),
        ),
        // Each line is a start and an end, and a command decides what its number may be.
        (
            "```\n3 9\n12 20\n14\n```",
            spans,
            spans.replace("b - a", "abs(b - a)"),
        ),
        (
            "`ADD` or `ROOT`.\n```\nADD -4\n-4\n```",
            commands,
            commands.replace("abs(n)", "n"),
        ),
        // A frame that is too thick to have an inside.
        (
            "It is empty in the middle.\n```\n6 2\n######\n######\n##  ##\n##  ##\n######\n######\n```",
            frame,
            frame.replace("\nfor", "\nassert 2 * t < n\nfor"),
        ),
        // A number that fits no int.
        (
            "From 1 to 50.\n```\n5\n3125\n```",
            "n = int(input())\nprint(n ** n)",
            "n = int(input())\nprint(n ** n % 2 ** 31)".into(),
        ),
        (
            "```\n40\n4 boxes\n```",
            "print(int(input()) // 10, 'boxes')",
            "n = int(input()) // 10\nprint(n, 'box' if n == 1 else 'boxes')".into(),
        ),
    ] {
        assert_fair(lab(handout, solution), &also_right);
    }
}

/// The lab gets hidden tests, and this program passes them.
#[track_caller]
fn assert_fair(desk: Desk, also_right: &str) {
    desk.check("prepare lab.md solution.py --out lab").passes();
    assert!(!texts(&desk, "hidden").is_empty(), "{also_right}");
    assert_judged(&desk, also_right, 0);
}

#[test]
#[ignore = "needs Python"]
fn no_hidden_test_has_two_winners_unless_the_handout_says_which_counts() {
    let handout = "```\nrandom access technology club\ntechnology\n```";
    let by_a_loop = "best = ''\nfor word in input().split():\n    if len(word) > len(best):\n        best = word\nprint(best)";
    let the_last = by_a_loop.replace('>', ">=");
    for solution in [
        by_a_loop,
        "print(max(input().split(), key=len))",
        "words = input().split()\nsizes = [len(it) for it in words]\nprint(words[sizes.index(max(sizes))])",
    ] {
        assert_fair(lab(handout, solution), &the_last);
    }
    let desk = prepared(&format!("In a tie, take the first.\n{handout}"), by_a_loop);
    assert_judged(&desk, &the_last, 1);
}

#[test]
#[ignore = "needs Python"]
fn a_time_stays_on_the_clock() {
    let solution =
        "h, m = map(int, input().split(':'))\nprint('It is', 'early' if h % 24 < 6 else 'late')";
    assert_fair(
        lab(
            "It is `early` or `late`.\n```\n22:30\nIt is late\n```",
            solution,
        ),
        &solution.replace("\nprint", "\nassert h < 24 and m < 60\nprint"),
    );
}

#[test]
#[ignore = "needs Python"]
fn a_date_exists() {
    let solution = "y, m, d = map(int, input().split())\nlast = 28 if m == 2 else 30 if m == 4 else 31\nprint(max(last - d, 0), 'days left in', y)";
    let handout = "Of the month, in 2023.\n```\n2023 2 14\n14 days left in 2023\n```\n```\n1999 5 31\n0 days left in 1999\n```";
    let checks = "\nimport datetime\ndatetime.date(y, m, d)\nassert y > 999\nlast";
    assert_fair(lab(handout, solution), &solution.replace("\nlast", checks));
}

#[test]
#[ignore = "needs Python"]
fn the_amounts_in_a_list_of_commands_are_varied() {
    let solution = "total = 0\nfor _ in range(3):\n    word, n = input().split()\n    if word == 'in': total += int(n)\n    elif word == 'out': total -= int(n)\nprint(total)";
    let desk = prepared("```\nin 50\nout 20\nin 5\n35\n```", solution);
    assert_judged(&desk, &solution.replace("print(total)", "print(35)"), 1);
}

#[test]
#[ignore = "needs Python"]
fn a_command_keeps_its_number_of_words() {
    let solution = "while True:\n    words = input('? ').split()\n    if words[0] == 'quit': break\n    elif words[0] == 'greet': print('Hello', words[1])\n    elif words[0] == 'wave': print('Waving')";
    let handout = "```\n? greet Anna\nHello Anna\n? wave\nWaving\n? quit\n```";
    let checks = "assert len(words) == 1 + (words[0] == 'greet')\n    if words";
    assert_fair(
        lab(handout, solution),
        &solution.replacen("if words", checks, 1),
    );
}

#[test]
#[ignore = "needs Python"]
fn the_words_of_a_rule_may_stand_in_a_table() {
    let handout =
        "| Score | Grade |\n|-|-|\n| 70-100 | B |\n| 0-69 | C |\n\n```\n84\nYour grade is B\n```";
    let solution = "print('Your grade is', 'B' if int(input()) >= 70 else 'C')";
    assert_judged(
        &prepared(handout, solution),
        &solution.replace("70", "69"),
        1,
    );
}

#[test]
#[ignore = "needs Python"]
fn a_table_keeps_its_width() {
    let solution =
        "width = int(input())\nfor word in input().split(): print(word.ljust(width) + '|')";
    assert_fair(
        lab(
            "```\n9\nthe quick fox\nthe      |\nquick    |\nfox      |\n```",
            solution,
        ),
        &solution.replace("word.ljust", "word[:width].ljust"),
    );
}

#[test]
#[ignore = "needs Python"]
fn a_search_in_a_data_file_finds_something() {
    let solution = "kind, age = input('Kind: '), int(input('Age: '))\nrows = [it.strip().split(',') for it in open('pets.csv')][1:]\nnames = [it[0] for it in rows if it[1] == kind and int(it[2]) >= age]\nprint('Found', len(names))\nif names: print('First:', names[0])";
    let desk = lab("```\nKind: cat\nAge: 4\nFound 1\nFirst: Tom\n```", solution).with(
        "pets.csv",
        "name,kind,age\nTom,cat,4\nRex,dog,9\nBo,fish,1\n",
    );
    let knows_the_kinds =
        solution.replace("\nnames", "\nassert kind in [it[1] for it in rows]\nnames");
    assert_fair(desk, &format!("{knows_the_kinds}\nelse: print('None')"));
}
