/* The C library's gettext needs the locale installed and the catalogues on disk, so the compiled ones are read here. */
#include "runtime/text/text.h"

#include "runtime/os/system.h"

#include <stdint.h>
#include <stdlib.h>

EMBED(czech_catalogue, "cs.mo");
EMBED(spanish_catalogue, "es.mo");

typedef struct {
    uint32_t magic, revision, count, originals, translations;
} MoHeader;

typedef struct {
    uint32_t length, offset;
} MoString;

typedef struct {
    const char *code, *catalogue;
    int (*plural_form)(long long count);
} Translation;

static int one_or_many(long long count)
{
    return count != 1;
}

static int one_few_or_many(long long count)
{
    if (count == 1)
        return 0;
    return count >= 2 && count <= 4 ? 1 : 2;
}

static const Translation built_in[] = {
    {"en", NULL, one_or_many},
    {"cs", czech_catalogue, one_few_or_many},
    {"es", spanish_catalogue, one_or_many},
};

static const Translation *chosen;

/* The first known language in a list like "de:cs_CZ.UTF-8", or NULL. Slovaks read Czech. */
static const Translation *first_known(const char *list)
{
    for (; list && *list; list += strcspn(list, ":"), list += *list == ':') {
        const char *code = strncmp(list, "sk", 2) == 0 ? "cs" : list;
        for (int i = 0; i < COUNT_OF(built_in); i++)
            if (strcspn(list, "_-.@:") == 2 && strncmp(code, built_in[i].code, 2) == 0)
                return &built_in[i];
    }
    return NULL;
}

static const Translation *users_translation(void)
{
    static const char *const locale_variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    if (!chosen)
        chosen = first_known(getenv("LANGUAGE"));
    for (int i = 0; !chosen && i < COUNT_OF(locale_variables); i++) {
        const char *locale = getenv(locale_variables[i]);
        if (locale && *locale)
            chosen = first_known(locale) ? first_known(locale) : built_in;
    }
    if (!chosen)
        chosen = first_known(system_languages());
    if (!chosen)
        chosen = built_in;
    return chosen;
}

const char *messages_language(void)
{
    return users_translation()->code;
}

void messages_use_language(const char *code)
{
    const Translation *known = first_known(code);
    if (known)
        chosen = known;
}

static int compare_original(const void *english, const void *original)
{
    return strcmp(english, users_translation()->catalogue + ((const MoString *)original)->offset);
}

static const char *translation_of(const char *english)
{
    const char *catalogue = users_translation()->catalogue;
    if (!catalogue)
        return NULL;
    const MoHeader *header = (const void *)catalogue;
    const MoString *originals = (const void *)(catalogue + header->originals);
    const MoString *translations = (const void *)(catalogue + header->translations);
    const MoString *found = bsearch(english, originals, header->count, sizeof *originals, compare_original);
    return found ? catalogue + translations[found - originals].offset : NULL;
}

const char *message_for(const char *english)
{
    const char *translated = translation_of(english);
    return translated ? translated : english;
}

const char *message_for_count(const char *one, const char *many, long long count)
{
    const char *form = translation_of(one);
    if (!form)
        return count == 1 ? one : many;
    for (int skip = users_translation()->plural_form(count); skip > 0; skip--)
        form += strlen(form) + 1;
    return form;
}

const char *with_thousands(Arena *arena, long long number)
{
    if (number < 1000)
        return arena_printf(arena, "%lld", number);
    return arena_printf(arena, _("%s,%03d"), with_thousands(arena, number / 1000), (int)(number % 1000));
}
