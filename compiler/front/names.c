#include "compiler/front/names.h"

#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <stb_ds.h>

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

static Entry *find_loosely(Names *names, Span name)
{
    return shgetp_null(names->loose, span_loose_key(names->arena, name));
}

Procedure *names_declare(Names *names, Span name)
{
    char *key = unicode_key(names->arena, name.start, name.end);
    Entry *known = shgetp_null(names->exact, key);
    if (known)
        return known->value;
    Procedure *procedure = ARENA_NEW(names->arena, Procedure, 1);
    procedure->name = name;
    shputs(names->exact, ((Entry){.key = key, .value = procedure}));
    char *loose_key = span_loose_key(names->arena, name);
    Entry *similar = shgetp_null(names->loose, loose_key);
    if (similar)
        similar->rival = procedure;
    else
        shputs(names->loose, ((Entry){.key = loose_key, .value = procedure}));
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
    Entry *found = shgetp_null(names->exact, unicode_key(names->arena, name.start, name.end));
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
    return true;
}

bool names_first_complaint(Names *names, Span name)
{
    char *key = unicode_key(names->arena, name.start, name.end);
    bool first = shgeti(names->unknown, key) < 0;
    if (first) /* stb_ds can corrupt a table when shputs meets a key that is already there. */
        shputs(names->unknown, ((Entry){.key = key}));
    return first;
}

void names_offer(const Names *names, Spelling *spelling)
{
    for (ptrdiff_t i = 0; i < shlen(names->loose); i++) {
        const char *key = names->loose[i].key;
        spelling_consider(spelling, key, key);
        if (spelling->meant == key)
            spelling->meant = span_quote(names->arena, names->loose[i].value->name);
    }
}
