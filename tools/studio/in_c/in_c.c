#include "tools/studio/in_c/in_c.h"

#include "compiler/c/c.h"
#include "compiler/emit/emit.h"
#include "tools/box/box.h"

void in_c_compile(const Document *document, bool wanted, bool watched, Setup *setup)
{
    const Source *source = document_copy(document, setup->arena);
    if (wanted) {
        BoxOptions options = {box_headers_beside(setup->arena, source), watched, .by_statement = watched,
                              .has_keyboard = watched};
        if (box_load(setup, source, options))
            return;
    } else {
        c_prepare(source, &setup->diagnostics);
    }
    bool for_robotin = strstr(document->source.text, "KAREL_LANGUAGE_ROBOTIN");
    setup->program.language = for_robotin ? KAREL_LANGUAGE_ROBOTIN : KAREL_LANGUAGE_KAREL;
    setup->program.memory = NO_MEMORY;
    setup->program.written_in_c = true;
}

const char *in_c_text(Arena *arena, Tree *tree, Site *sites)
{
    Writer out = {.arena = arena};
    writer_open(&out);
    emit_to_go_on_with(&out, tree, sites);
    return writer_close(&out);
}

static bool save(const char *path, const char *text, Diagnostics *diagnostics)
{
    return (folder_make(folder_parent(diagnostics->arena, path)) && source_save(path, text, NULL, NULL)) ||
           report_file_error(diagnostics, path, _("cannot write this file: %s"));
}

const char *in_c_continue(const Pupil *pupil, Tree *tree, const World *world, Goals goals, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    const char *name = with_ending(arena, file_base_name(tree->source->name), "");
    const char *path = pupil_new_program(pupil, arena, name, ".c");
    const char *beside = world_text_with_goals(arena, world, goals);
    bool saved = save(path, in_c_text(arena, tree, NULL), diagnostics) &&
                 save(with_ending(arena, path, ".txt"), beside, diagnostics);
    return saved ? path : NULL;
}
