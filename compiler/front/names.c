#include "compiler/front/names.h"

#include <stb_ds.h>

enum { MOST_NAMES_LOOKED_UP = 1000 };

typedef struct {
    const char *key;
    Procedure *value;
    Procedure *rival; /* another with the same loose key */
} Entry;

struct Names {
    Tree *tree;
    Diagnostics *diagnostics;
    Arena *arena;
    Entry *exact, *loose, *unknown;
    ptrdiff_t loosened; /* how many of the exact names have been added to the loose */
};

static void free_tables(void *thing)
{
    Names *names = thing;
    shfree(names->exact);
    shfree(names->loose);
    shfree(names->unknown);
}

Names *names_new(Tree *tree, Diagnostics *diagnostics)
{
    Names *names = ARENA_NEW(diagnostics->arena, Names, 1);
    *names = (Names){.tree = tree, .diagnostics = diagnostics, .arena = diagnostics->arena};
    arena_defer(names->arena, free_tables, names);
    return names;
}

/* Most programs spell each name in one way, and never need the loose table. */
static void fill_loose(Names *names)
{
    while (names->loosened < shlen(names->exact)) {
        Procedure *procedure = names->exact[names->loosened++].value;
        char *key = span_loose_key(names->arena, procedure->name);
        Entry *similar = shgetp_null(names->loose, key);
        if (similar)
            similar->rival = procedure;
        else
            shputs(names->loose, ((Entry){.key = key, .value = procedure}));
    }
}

static Entry *find_loosely(Names *names, Span name)
{
    fill_loose(names);
    KeyRoom room;
    return shgetp_null(names->loose, unicode_loose_key_in(&room, names->arena, name.start, name.end));
}

Procedure *names_declare(Names *names, Span name)
{
    KeyRoom room;
    char *key = unicode_key_in(&room, names->arena, name.start, name.end);
    Entry *known = shgetp_null(names->exact, key);
    if (known)
        return known->value;
    key = arena_copy(names->arena, key, strlen(key));
    Procedure *procedure = ARENA_NEW(names->arena, Procedure, 1);
    procedure->name = name;
    shputs(names->exact, ((Entry){.key = key, .value = procedure}));
    return procedure;
}

Procedure *names_define(Names *names, Span name, Place place)
{
    Procedure *procedure = names_declare(names, name);
    if (procedure->place.line) {
        report_error(names->diagnostics, name, _("'%s' is defined twice"), span_quote(names->arena, name));
        report_note(names->diagnostics, procedure->name, _("it was first defined here"));
        return ARENA_NEW(names->arena, Procedure, 1);
    }
    procedure->name = name;
    procedure->place = place;
    procedure->index = names->tree->procedures.count;
    ARRAY_PUSH(names->arena, names->tree->procedures, procedure);
    return procedure;
}

Procedure *names_find(Names *names, Span name)
{
    KeyRoom room;
    Entry *found = shgetp_null(names->exact, unicode_key_in(&room, names->arena, name.start, name.end));
    if (!found && names->tree->language == KAREL_LANGUAGE_KAREL)
        found = find_loosely(names, name);
    return found && !found->rival ? found->value : NULL;
}

bool names_report_ambiguous(Names *names, Span name)
{
    const Entry *found = find_loosely(names, name);
    if (!found || !found->rival)
        return false;
    report_error(names->diagnostics, name, _("'%s' could mean '%s' or '%s'"), span_quote(names->arena, name),
                 span_quote(names->arena, found->value->name), span_quote(names->arena, found->rival->name));
    report_help(names->diagnostics, _("write it with its accents"));
    report_fix(names->diagnostics, name, "%s", span_quote(names->arena, found->value->name));
    report_fix(names->diagnostics, name, "%s", span_quote(names->arena, found->rival->name));
    return true;
}

bool names_is_excused(Names *names, Span name)
{
    KeyRoom room;
    return shgeti(names->unknown, unicode_key_in(&room, names->arena, name.start, name.end)) >= 0;
}

void names_excuse(Names *names, Span name)
{
    if (!names_is_excused(names, name)) /* stb_ds can corrupt a table when shputs meets a key that is already there. */
        shputs(names->unknown, ((Entry){.key = unicode_key(names->arena, name.start, name.end)}));
}

Spelling names_nearest(Names *names, Span name)
{
    fill_loose(names);
    Spelling nearest = {.typed = span_loose_key(names->arena, name)};
    int contradictions = 0;
    for (ptrdiff_t i = 0; i < shlen(names->loose) && contradictions < MOST_NAMES_LOOKED_UP; i++) {
        const Entry *entry = &names->loose[i];
        Spelling nearer = nearest;
        spelling_consider(&nearer, entry->key, entry->key);
        if (nearer.meant != entry->key)
            continue;
        if (everyday_contradict(names->arena, nearest.typed, entry->key)) {
            contradictions++;
        } else {
            nearest = nearer;
            nearest.meant = span_quote(names->arena, entry->value->name);
        }
    }
    return nearest;
}

const char *names_with_idea(Names *names, Idea idea)
{
    fill_loose(names);
    for (ptrdiff_t i = 0; i < shlen(names->loose) && i < MOST_NAMES_LOOKED_UP; i++) {
        Match match = everyday_whole(everyday_split(names->arena, TONGUE_CS, names->loose[i].key), PART_LINE);
        if (match.idea == idea && match.slips == 0)
            return span_quote(names->arena, names->loose[i].value->name);
    }
    return NULL;
}
