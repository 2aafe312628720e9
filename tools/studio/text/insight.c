#include "tools/studio/text/insight.h"

#include "runtime/text/messages.h"
#include "runtime/view/draw/code.h"

#include <string.h>

Insight *insight_new(const Document *document, bool in_c, FrontOptions front)
{
    Arena *arena = arena_new();
    Insight *insight = ARENA_NEW(arena, Insight, 1);
    front.entry = front.entry ? arena_printf(arena, "%s", front.entry) : NULL;
    *insight = (Insight){arena, document_copy(document, arena),  .users = 1,        document->revision,
                         front, .language = messages_language(), .completed_at = -1};
    if (!in_c) {
        insight->analysis = edit_analyse(arena, insight->source, front);
        insight->problems = edit_problems(insight->analysis);
        insight->commands = edit_commands(insight->analysis);
        insight->procedures = edit_procedures(insight->analysis);
    }
    return insight;
}

static bool same_options(FrontOptions one, FrontOptions other)
{
    return one.language == other.language && one.world_language == other.world_language &&
           one.entry_if_needed == other.entry_if_needed && one.entry_optional == other.entry_optional &&
           (one.entry && other.entry ? strcmp(one.entry, other.entry) == 0 : one.entry == other.entry);
}

bool insight_is_current(const Insight *insight, const Document *document, FrontOptions front)
{
    return insight->revision == document->revision && same_options(insight->front, front) &&
           strcmp(insight->language, messages_language()) == 0;
}

void insight_let_go(Insight *insight)
{
    if (insight && --insight->users == 0)
        arena_free(insight->arena);
}

static void let_go(void *insight)
{
    insight_let_go(insight);
}

void insight_keep(Insight *insight, Arena *keeper)
{
    insight->users++;
    arena_defer(keeper, let_go, insight);
}

const char *insight_tints(Insight *insight)
{
    if (!insight->tints)
        insight->tints = insight->analysis ? edit_tints(insight->analysis) : c_tints(insight->arena, insight->source);
    return insight->tints;
}

Completions insight_completions(Insight *insight, int cursor)
{
    if (insight->completed_at != cursor)
        insight->completions = edit_complete(insight->analysis, cursor);
    insight->completed_at = cursor;
    return insight->completions;
}
