#include "runtime/text/text.h"

#include <stdlib.h>

enum { LONGEST_WORD = 48, LETTERS_PER_SLIP = 3, MOST_SLIPS = 3 };

/* Slips of the hand: a letter added, lost or changed, or two swapped. It stops counting past those allowed. */
static int slips(const char *a, const char *b, int allowed)
{
    for (; *a && *a == *b; a++)
        b++;
    if (!*a || !*b)
        return (int)(strlen(a) + strlen(b));
    if (allowed == 0)
        return 1;
    int fewest = slips(a + 1, b + 1, allowed - 1);
    int lost = slips(a + 1, b, allowed - 1);
    int added = slips(a, b + 1, allowed - 1);
    int swapped = a[0] == b[1] && a[1] == b[0] ? slips(a + 2, b + 2, allowed - 1) : fewest;
    return 1 + MIN(MIN(fewest, swapped), MIN(lost, added));
}

void spelling_consider(Spelling *spelling, const char *key, const char *shown)
{
    int typed_length = (int)strnlen(spelling->typed, LONGEST_WORD + 1);
    int key_length = (int)strnlen(key, LONGEST_WORD + 1);
    int longer = MAX(typed_length, key_length);
    int allowed = MIN(longer / LETTERS_PER_SLIP, MOST_SLIPS);
    if (spelling->meant)
        allowed = MIN(allowed, spelling->distance - 1);
    if (longer > LONGEST_WORD || abs(typed_length - key_length) > allowed)
        return;
    int distance = slips(spelling->typed, key, allowed);
    if (distance <= allowed) {
        spelling->meant = shown;
        spelling->distance = distance;
    }
}

const char *spelling_nearest(const char *typed, const char *const *words)
{
    Spelling spelling = {.typed = typed};
    for (; *words; words++)
        spelling_consider(&spelling, *words, *words);
    return spelling.meant;
}
