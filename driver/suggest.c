// Suggestions for mistyped words.
#include "driver/options.h"

#include <sys/param.h>

enum { LONGEST_WORD = 64, MOST_CHOICES_SHOWN = 60 };

// countSlips counts the insertions, deletions, changes and swaps that turn one word into another.
static int countSlips(const char *from, const char *to) {
    int rows = (int)strlen(from);
    int columns = (int)strlen(to);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return LONGEST_WORD;
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {0};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (from[i - 1] != to[j - 1]));
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *FindSimilar(const char *word, StringList choices) {
    const char *best = NULL;
    int fewest = MIN((int)strlen(word) / 3, 2) + 1;
    FOR_EACH (choice, choices) {
        int slips = countSlips(word, choice);
        if (slips < fewest) {
            best = choice;
            fewest = slips;
        }
    }
    return best;
}

void FailUnknown(const char *noun, const char *word, StringList choices) {
    const char *similar = FindSimilar(word, choices);
    const char *hint = similar ? Format("; did you mean %s?", similar) : "";
    int hidden = MAX(choices.count - MOST_CHOICES_SHOWN, 0);
    choices.count -= hidden;
    Fail(EXIT_BAD_CALL, "unknown %s \"%s\"%s\n    choose from: %s%s", noun, word, hint,
         choices.count > 0 ? JoinStrings(choices, ", ") : "(there are none)",
         hidden > 0 ? Format(" and %d more", hidden) : "");
}

void RequireChoice(const char *noun, const char *word, StringList choices) {
    if (word && !ContainsString(choices, word))
        FailUnknown(noun, word, choices);
}
