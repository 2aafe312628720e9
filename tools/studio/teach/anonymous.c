#include "tools/studio/teach/anonymous.h"

#include "runtime/base/words.h"
#include "runtime/text/unicode.h"

#include <string.h>

enum { SHORTEST_NAME = 3 };

static const char *end_of_word(const char *at, const char *end)
{
    for (const char *next = at; at < end && *at != '_' && unicode_is_word(unicode_next(&next, end));)
        at = next;
    return at;
}

/* From 1, or 0 if the word is none of them. */
static int number_among(const char *const *names, const char *word)
{
    for (int i = 0; names[i]; i++)
        if (strlen(word) >= SHORTEST_NAME && strcmp(names[i], word) == 0)
            return i + 1;
    return 0;
}

const char *entry_anonymous_text(Arena *arena, const Entry *entry)
{
    const char *pupil = entry->submission->pupil;
    bool in_c = is_c_file(entry->submission->name);
    const char *const *names = split_words(arena, text_loose_key(arena, pupil), " ,.-_");
    const char *end = strchr(entry->text, '\0');
    Stream out = {0};
    for (const char *at = entry->text, *next = NULL; at < end; at = next) {
        char tint = entry->tints[at - entry->text];
        next = end_of_word(at, end);
        if (next == at)
            unicode_next(&next, end);
        KeyRoom room;
        bool is_own_word = in_c ? tint != TINT_KEYWORD && tint != TINT_ACTION : tint == TINT_NAME;
        int name = is_own_word ? number_among(names, unicode_loose_key_in(&room, arena, at, next)) : 0;
        if (tint == TINT_COMMENT)
            stream_put(&out, *at == '\n' ? "\n" : "");
        else if (name)
            stream_printf(&out, "XX%d", name);
        else
            stream_write(&out, at, (size_t)(next - at));
    }
    return stream_close(&out, arena);
}
